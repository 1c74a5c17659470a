// The measures, colours and typefaces that the other templates share.

#let settings = json("settings.json")

// The page, as `page_layout.py` describes it. Its `purpose` is "screen", "interior" or "handout".
#let sheet = settings.page.pairs().map(((key, value)) => {
  (key, if key in ("purpose", "columns") { value } else { value * 1pt })
}).to-dict()
#let is-handout = sheet.purpose == "handout"

// The type area, or one column of it.
#let area = (
  width: (sheet.width - sheet.inside - sheet.outside + sheet.gutter) / sheet.columns - sheet.gutter,
  height: sheet.height - sheet.top - sheet.bottom,
)

// `tile` is a cell of a diagram in the text. In a grid, a cell is within the range `tiles`, and a
// row has at most `columns` problems.
#let paper = sheet + if area.width >= 5.5in {
  (title: 28pt, tile: 24pt, tiles: (16.5pt, 24pt), columns: 3)
} else if sheet.columns > 1 {
  (title: 2.2 * sheet.type, tile: 1.56 * sheet.type, tiles: (13pt, 18pt), columns: 2)
} else if area.width >= 3.9in {
  (title: 23pt, tile: 21pt, tiles: (15pt, 22pt), columns: 2)
} else {
  (title: 19pt, tile: 17pt, tiles: (13pt, 18pt), columns: 2)
}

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
#let tallest = 0.46 * area.height
#let em = paper.type
#let gap = if sheet.columns > 1 { 0.9 * em } else { 1.2 * em }
// The size, or the least that the printer takes. Any type under 0.9 em needs it.
#let legible(size) = calc.max(size, paper.least_type)
// The same for the width of a line. Any under 0.75pt needs it.
#let printable(width) = calc.max(width, paper.least_line)
// A colour in hex. In black ink, it is the grey that looks as light.
#let inked(hex) = {
  let (r, g, b, _) = rgb(hex).components()
  if settings.inks == "grey" { luma(0.3 * r + 0.59 * g + 0.11 * b) } else { rgb(hex) }
}

#let accent = inked(if settings.accent == none { "#1f4f8a" } else { settings.accent })
#let muted = inked("#565d66")
#let faint = inked("#c4c9d0")
#let wash = inked("#f3f4f6")
#let bad = inked("#b31d25")

// Each list ends with every font, so a character that prints in one place prints in all.
#let spare = (..settings.fonts, "DejaVu Sans")
// The author's `text_font` stands in for the one, and `heading_font` for the other.
#let serif = (..settings.at("text_font", default: ()), "Source Serif 4", "Source Sans 3", ..spare)
#let sans = (..settings.at("heading_font", default: ()), "Source Sans 3", "Source Serif 4", ..spare)
#let mono = ("Source Code Pro", ..sans)

// With `typography`, quotes are curled in the way of the book's language.
#let curled(words) = if not settings.typography { words } else {
  let words = words.replace(regex("\\b'\\b"), "’")
  let (first, ..rest) = words.split(regex("['\"]"))
  text(first)
  for (mark, after) in words.matches(regex("['\"]")).zip(rest) {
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

#let label-text = text.with(font: sans, size: 0.88 * em, fill: muted)
// With `c2sc` too, both cases of a letter would share a glyph, and copy as one.
#let capitals = text.with(font: sans, weight: 600, tracking: 0.06em, features: ("smcp",))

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

// Lets a word that is wider than `limit` break anywhere.
#let breaking(limit, body) = {
  show from-long-word: rest => context {
    let between = rest.text.split(long-word).slice(1)
    for (word, after) in rest.text.matches(long-word).zip(between) {
      [#breakable(word.text, limit)#after]
    }
  }
  body
}
