// The measures, colours and typefaces that the other templates share.

#let settings = json("settings.json")

// The page, as `page_layout.py` describes it. Its `purpose` is "screen", "interior" or "handout".
#let paper = settings.page.pairs().map(((key, value)) => {
  (key, if key in ("purpose", "columns", "leading", "per_page") { value } else { value * 1pt })
}).to-dict()
#let is-handout = paper.purpose == "handout"
#let is-large-print = paper.least_square > 0pt

// The type area, or one column of it.
#let area = (width: paper.text_width, height: paper.text_height)

#let direction = if settings.direction == "rtl" { rtl } else { ltr }
// Insets or strokes for the sides where a line starts and ends.
#let sided(start, end) = if direction == ltr { (left: start, right: end) } else {
  (left: end, right: start)
}

// What the file says of itself. With no date, the same source gives the same bytes.
#let described(body) = {
  set document(
    title: settings.title,
    author: if settings.author == "" { () } else { settings.author },
    description: if settings.subtitle != "" { settings.subtitle },
    date: none,
  )
  set text(lang: settings.language, region: settings.region, dir: direction)
  body
}

// A block that is no taller than this cannot leave the page before it mostly empty.
#let tallest = paper.tallest
#let em = paper.type
#let gap = paper.gap
// The size, or the least that the printer takes. Any type under 0.9 em needs it.
#let legible(size) = calc.max(size, paper.least_type)
// For a `body` whose type is this share of the size round it, which may be small already.
#let kept-legible(share, body) = if paper.least_type == 0pt { body } else {
  context text(size: legible(share * text.size) / share, body)
}
// A line's width, or the least that the printer takes. Any under 0.75pt needs it.
#let printable(width) = calc.max(width, paper.least_line)
// A colour in hex. In black ink, it is the grey that looks as light.
#let inked(hex) = {
  let (r, g, b, _) = rgb(hex).components()
  if settings.inks == "grey" { luma(0.3 * r + 0.59 * g + 0.11 * b) } else { rgb(hex) }
}

#let accent = inked(if settings.accent == none { "#1f4f8a" } else { settings.accent })
#let muted = if is-large-print { black } else { inked("#565d66") }
#let faint = inked("#c4c9d0")
#let wash = inked("#f3f4f6")
#let bad = inked("#b31d25")

// A printer's file has no links, and Typst is quicker without them.
#let has-links = paper.purpose != "interior"
#let clickable = if has-links { link } else { (_, body) => body }

// Tells `interior.py` the size of an image that was sized here, for a printer.
#let report-size(file, width, height) = if paper.purpose == "interior" {
  place[#metadata((file: file, width: width.pt(), height: height.pt()))<shown>]
}

// Each list ends with every font, so a character that prints in one place prints in all.
#let spare = (..settings.fonts, "DejaVu Sans")
// The author's `text_font` stands in for the one, and `heading_font` for the other.
#let serif = (..settings.at("text_font", default: ()), "Source Serif 4", "Source Sans 3", ..spare)
#let sans = (..settings.at("heading_font", default: ()), "Source Sans 3", "Source Serif 4", ..spare)
#let mono = ("Source Code Pro", ..sans)

#let (apostrophe, quote-mark) = (regex("\\b'\\b"), regex("['\"]"))
// Quotes are curled in the way of the book's language.
#let curled(words) = if not settings.curly-quotes { words } else {
  let words = words.replace(apostrophe, "’")
  let (first, ..rest) = words.split(quote-mark)
  text(first)
  for (mark, after) in words.matches(quote-mark).zip(rest) {
    [#smartquote(double: mark.text == "\"")#after]
  }
}

// What `_theme/book.typ` may define in place of our own. The manual lists each, and they are kept.
#import "_theme/book.typ" as theme
#let hook(name, ours) = dictionary(theme).at(name, default: ours)
#let about = (
  title: settings.title, subtitle: settings.subtitle, author: settings.author,
  accent: accent, text-font: serif, heading-font: sans,
)

#let label-text = text.with(font: sans, size: legible(0.88 * em), fill: muted)
// With `c2sc` too, both cases of a letter would share a glyph, and copy as one.
#let small-capitals = if is-large-print { (:) } else { (tracking: 0.06em, features: ("smcp",)) }
#let capitals = text.with(font: sans, weight: 600, ..small-capitals)

// Chinese and Japanese have no spaces, and rules of their own for where a line may end.
#let long-word-pattern = "[^\\s\u{2e80}-\u{9fff}\u{ff00}-\u{ffef}]{12,}"
#let long-word = regex(long-word-pattern)
// All the text from the first long word at once, since Typst fails at 512 matches in a paragraph.
#let from-long-word = regex(long-word-pattern + "(?s:.*)")

// In its box, a word first tries a line of its own. Unlike a zero-width space or a soft hyphen, `h`
// adds nothing to the text that a reader copies.
#let breakable(word, limit) = {
  let width = measure(word).width
  if width <= limit { return word }
  let pieces = word.clusters().chunks(if word.len() > 2000 { 8 } else { 1 })
  let letters = pieces.map(piece => text(piece.join())).join(h(0.001pt))
  if width <= 2 * limit { box(letters) } else { letters }
}

// Lets a word that is wider than `limit` break anywhere. This is slow, so it is used sparingly.
#let breaking(limit, body) = {
  show from-long-word: rest => context {
    let between = rest.text.split(long-word).slice(1)
    for (word, after) in rest.text.matches(long-word).zip(between) {
      [#breakable(word.text, limit)#after]
    }
  }
  body
}
