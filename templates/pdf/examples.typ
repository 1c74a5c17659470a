// Worked examples, records of a hand, and the text of a block beside what it shows.

#import "design.typ": *

#let gutter = 1.6 * em

#let with-source(source, body, width) = block(spacing: 1.2 * gap, breakable: false, grid(
  columns: (width, 1fr), column-gutter: gap, align: horizon, source, body,
))
#let set-apart(body, is-whole) = block(
  width: 100%, spacing: 1.2 * gap, breakable: not is-whole, body,
)

#let panel(body) = block(width: 100%, spacing: gap, breakable: false, align(center, body))
// The `cells` are a row of pictures, and then any row of captions.
#let panels(widths, cells) = panel(grid(
  columns: widths, column-gutter: gutter, row-gutter: 0.6 * em,
  align: (_, row) => if row == 0 { horizon } else { top },
  ..cells,
))

#let explaining = text.with(font: sans, size: legible(0.96 * em))
// These words are ours, and run from left to right in any book.
#let explained(body) = explaining(dir: ltr, {
  set enum(indent: 0pt)
  body
})

#let example(body, has-line, is-whole) = {
  let line = (inset: (y: 0.2 * em, ..sided(0.9 * em, 0pt)), stroke: sided(0.75pt + accent, none))
  block(width: 100%, spacing: 1.2 * gap, breakable: not is-whole, ..if has-line { line }, body)
}
#let example-caption(body) = block(below: em, sticky: true, {
  explaining(weight: 600, fill: accent, body)
})
#let example-part(body, leads) = block(width: 100%, spacing: em, sticky: leads, body)
#let side-by-side(pictures, words, width) = grid(
  columns: (width, 1fr), column-gutter: gutter, align: horizon, pictures, words,
)

// A record is a picture and some words for each of its moments.
#let moment-rule() = block(spacing: 0.8 * em, sticky: true, {
  line(length: 100%, stroke: printable(0.5pt) + faint)
})
#let moment-beside(picture, words, width) = block(breakable: false, {
  side-by-side(align(center, picture), words, width)
})
#let moment-stacked(title, picture, body, is-whole) = block(width: 100%, breakable: not is-whole, {
  block(width: 100%, breakable: false, title + align(center, picture))
  body
})
