// Diagrams, images and worked examples. A `picture` has a `file`, `alt`, and a size in cells.

#import "design.typ": *
#import "prose.typ": code, code-width, paragraph

// A block that is no taller than this cannot leave the page before it mostly empty.
#let tallest = 0.46 * area.height

#let drawn(picture, tile, width, height: tallest) = {
  let tile = calc.min(tile, width / picture.width, height / picture.height)
  image(picture.file, alt: picture.alt, width: picture.width * tile, height: picture.height * tile)
}

#let captioned(caption) = if caption != "" {
  block(above: 0.6 * em, label-text(style: "italic", caption))
}

#let is-tall(picture, tile) = {
  calc.min(tile, area.width / picture.width) * picture.height > tallest + 0.01pt
}

// Takes the rest of this page if enough is left, and otherwise the next page.
#let page-filler(picture, tile, before: none, after: none) = {
  block(height: tallest, below: 0pt, breakable: false)
  v(-tallest)
  block(width: 100%, height: 1fr, above: 0pt, layout(room => {
    let text-height = measure(block(width: room.width, before + after)).height
    let height = calc.max(room.height - text-height - 2 * gap, room.height / 4)
    before
    align(center, block(drawn(picture, tile, room.width, height: height)))
    after
  }))
  colbreak(weak: true)
}

// Only a picture that `is-free`, and not in a list, a quote or a note, can fill a page.
#let diagram(picture, caption: "", is-free: false, tile: paper.tile) = {
  let is-brief = caption.len() < 400
  if is-free and is-brief and is-tall(picture, tile) {
    page-filler(picture, tile, after: align(center, captioned(caption)))
  } else {
    block(width: 100%, above: gap, below: 1.2 * gap, breakable: not is-brief, layout(room => {
      align(center, block(sticky: caption != "", drawn(picture, tile, room.width)))
      align(center, captioned(caption))
    }))
  }
}

// On wide paper, a small diagram stands beside the paragraph that leads to it.
#let illustrated(words, picture, caption: "") = {
  let width = 0.39 * area.width
  let is-small = picture.width * paper.tile <= width and not is-tall(picture, paper.tile)
  if paper.columns >= 3 and is-small and caption.len() < 200 {
    block(breakable: false, spacing: 1.1 * gap, grid(
      columns: (1fr, width), column-gutter: gap,
      par(words),
      align(center, breaking(width, drawn(picture, paper.tile, width) + captioned(caption))),
    ))
  } else {
    paragraph(words, leads: true)
    diagram(picture, caption: caption, is-free: true)
  }
}

// An author's image, as a picture whose cells are points.
#let natural(file, alt) = {
  let size = measure(image(file))
  (file: file, alt: alt, width: size.width.pt(), height: size.height.pt())
}
#let photograph(file, alt, ..options) = context diagram(natural(file, alt), tile: 1pt, ..options)
#let inline-image(file, alt) = box(layout(room => drawn(natural(file, alt), 1pt, room.width)))

// The text beside its picture where both fit, and otherwise above it.
#let with-source(source, columns, cells, body) = layout(room => {
  let width = calc.max(code-width(columns), 0.36 * room.width)
  let is-short = source.split("\n").len() * 1.3 * code-width(1) / 2.5 < tallest
  if is-short and width + gap + 0.8 * cells * paper.tile <= room.width {
    block(breakable: false, {
      grid(columns: (width, 1fr), column-gutter: gap, align: horizon, code(source, columns), body)
    })
  } else {
    code(source, columns, sticky: is-short)
    body
  }
})

// Pictures side by side at one tile size, in as few rows as leave them legible.
#let panels(found) = layout(room => {
  let gutter = 2 * em
  let widest = calc.max(..found.map(each => each.picture.width))
  let highest = calc.max(..found.map(each => each.picture.height))
  let slot = calc.max(widest * 0.72 * paper.tile, 6 * em) + gutter
  let most = calc.max(1, calc.floor((room.width + gutter) / slot))
  let count = calc.ceil(found.len() / calc.ceil(found.len() / most))
  let share = (room.width + gutter) / count - gutter
  let tile = calc.min(paper.tile, share / widest, tallest / highest)
  let width = calc.min(share, calc.max(widest * tile, if count == 1 { share } else { 10 * em }))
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

#let remark(words) = align(center, block(align(start, text(font: sans, size: 0.96 * em, words))))

#let stages(lines) = text(font: sans, size: 0.96 * em, enum(spacing: 0.72em, ..lines))

// A short example stays on one page, and a long one breaks between its parts.
#let example(parts, caption) = layout(room => {
  let body = {
    parts.map(part => block(width: 100%, spacing: 0.9 * em, part)).join()
    align(center, captioned(caption))
  }
  let is-long = measure(body, width: room.width).height > tallest
  block(width: 100%, inset: (y: 0.2 * em), breakable: is-long, body)
})
