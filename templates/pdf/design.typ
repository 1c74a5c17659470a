// The measures, colours and typefaces that the other templates share.

#let settings = json("settings.json")

// `tile` is a cell of a diagram in the text. In a grid, a cell is within the range `tiles`.
#let paper = (
  letter: (
    width: 8.5in, height: 11in, inside: 1.25in, outside: 1in, top: 0.9in, bottom: 0.82in,
    type: 10.5pt, title: 28pt, tile: 21pt, tiles: (16.5pt, 23pt), columns: 3,
  ),
  a4: (
    width: 210mm, height: 297mm, inside: 29mm, outside: 23mm, top: 27mm, bottom: 26mm,
    type: 10.5pt, title: 28pt, tile: 21pt, tiles: (16.5pt, 23pt), columns: 3,
  ),
  a5: (
    width: 148mm, height: 210mm, inside: 20mm, outside: 15mm, top: 20mm, bottom: 18mm,
    type: 10pt, title: 23pt, tile: 19pt, tiles: (15pt, 22pt), columns: 2,
  ),
  pocket: (
    width: 4.25in, height: 6.875in, inside: 0.55in, outside: 0.4in, top: 0.62in, bottom: 0.58in,
    type: 9pt, title: 19pt, tile: 16pt, tiles: (13pt, 18pt), columns: 2,
  ),
).at(settings.paper)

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

// The type area.
#let area = (
  width: paper.width - paper.inside - paper.outside,
  height: paper.height - paper.top - paper.bottom,
)
// A block that is no taller than this cannot leave the page before it mostly empty.
#let tallest = 0.46 * area.height
#let em = paper.type
#let gap = 1.2 * em

#let accent = rgb("#1f4f8a")
#let muted = rgb("#565d66")
#let faint = rgb("#c4c9d0")
#let wash = rgb("#f3f4f6")
#let bad = rgb("#b31d25")

// Each list ends with every font, so a character that prints in one place prints in all.
#let spare = (..settings.fonts, "DejaVu Sans")
#let serif = ("Source Serif 4", "Source Sans 3", ..spare)
#let sans = ("Source Sans 3", "Source Serif 4", ..spare)
#let mono = ("Source Code Pro", ..sans)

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
