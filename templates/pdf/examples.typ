// Worked examples, and the text of a block beside what it shows.

#import "design.typ": *
#import "pictures.typ": captioned, drawn
#import "prose.typ": code, code-size, code-width

// Where the two do not fit side by side, the text is above. `body` is `cells` wide.
#let with-source(source, columns, cells, body) = block(spacing: 1.2 * gap, layout(room => {
  let width = calc.max(code-width(columns), 0.36 * room.width)
  let is-short = source.split("\n").len() * 1.25 * code-size < tallest
  let beside = grid(
    columns: (width, 1fr), column-gutter: gap, align: horizon, code(source, columns), body,
  )
  let is-narrow = width + gap + 0.8 * cells * paper.tile <= room.width
  if is-short and is-narrow and measure(beside, width: room.width).height <= 1.3 * tallest {
    block(breakable: false, beside)
  } else {
    code(source, columns, sticky: is-short)
    body
  }
}))

#let gutter = 1.6 * em
#let narrowest = 5 * em

// Pictures side by side at one tile size, in as few rows as leave them legible.
#let panels(found) = layout(room => {
  let widest = calc.max(..found.map(each => each.picture.width))
  let highest = calc.max(..found.map(each => each.picture.height))
  let slot = calc.max(widest * 0.7 * paper.tile, narrowest) + gutter
  let most = calc.max(1, calc.floor((room.width + gutter) / slot))
  let count = calc.ceil(found.len() / calc.ceil(found.len() / most))
  let share = (room.width + gutter) / count - gutter
  let tile = calc.min(paper.tile, share / widest, tallest / highest)
  let width = if count == 1 { share } else { calc.min(share, calc.max(widest * tile, 9 * em)) }
  show: breaking.with(width)
  for row in found.chunks(count) {
    let pictures = row.map(each => grid.cell(align: horizon, drawn(each.picture, tile, width)))
    let captions = row.map(each => captioned(each.caption))
    block(width: 100%, spacing: gap, breakable: false, align(center, grid(
      columns: (width,) * row.len(), column-gutter: gutter,
      row-gutter: if captions.any(each => each != none) { 0.6 * em } else { 0pt },
      ..pictures, ..captions,
    )))
  }
})

#let explaining = text.with(font: sans, size: 0.96 * em)
// These words are ours, and run from left to right in any book.
#let explained(body) = explaining(dir: ltr, {
  set enum(indent: 0pt)
  body
})

// Where the first part is pictures `cells` wide and the rest need only `letters`, the two stand
// side by side. A short example stays on one page, and a long one breaks between its parts.
#let example(parts, caption, cells: (), letters: 0) = block(spacing: 1.2 * gap, layout(room => {
  let inset = 0.9 * em
  let inside = room.width - 2 * inset
  let stacked(parts) = parts.map(part => block(width: 100%, spacing: em, part)).join()
  let widest = calc.max(narrowest, ..cells.map(width => width * 0.9 * paper.tile))
  let width = calc.max(0.36 * inside, cells.len() * (widest + gutter) - gutter)
  let is-beside = cells != () and width + gutter + calc.max(letters, 30) * 0.5 * em <= inside
  let body = {
    if caption != none {
      block(below: em, sticky: true, explaining(weight: 600, fill: accent, caption.body))
    }
    if is-beside {
      grid(
        columns: (width, 1fr), column-gutter: gutter, align: horizon,
        parts.first(), stacked(parts.slice(1)),
      )
    } else { stacked(parts) }
  }
  block(
    width: 100%, inset: inset, radius: 3pt, stroke: 0.5pt + faint,
    breakable: measure(body, width: inside).height + 2 * inset > tallest,
    body,
  )
}))
