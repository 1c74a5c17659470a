// Diagrams and images. A `picture` has a `file`, `alt`, a size in cells, and a label as its `name`.
// A `caption` is none, or has a `body` and its `length`.

#import "design.typ": *
#import "prose.typ": anchor, paragraph

#let drawn(picture, tile, width, height: tallest) = {
  let tile = calc.min(tile, width / picture.width, height / picture.height)
  if picture.name != none { place(anchor(picture.name)) }
  image(picture.file, alt: picture.alt, width: picture.width * tile, height: picture.height * tile)
}

#let captioned(caption) = if caption != none {
  block(above: 0.6 * em, label-text(style: "italic", caption.body))
}
#let is-under(caption, length) = caption == none or caption.length < length

// Whether it would lose too much by shrinking to that.
#let is-tall(picture, tile) = {
  calc.min(tile, area.width / picture.width) * picture.height > 1.3 * tallest
}

// Turns the page unless `height` is left on it. Asking for the position would cost another pass.
#let needing(height, above: auto, notes: none) = {
  block(height: height, above: above, below: 0pt, breakable: false, hide(notes))
  v(-height)
}

// When a sticky block moves to the next page, Typst leaves its footnotes behind. So the `notes` of
// `body` are set first, on a page that has room for its start.
#let with-notes(notes, body) = context {
  let height = measure(body, ..area).height
  needing(calc.min(height, tallest + 4 * em) + 2 * em, above: gap, notes: notes)
  body
}

// Takes the rest of this page if enough is left, and otherwise the next page.
#let page-filler(picture, tile, before: none, after: none) = {
  needing(tallest)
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
#let diagram(picture: none, caption: none, is-free: false, tile: paper.tile) = {
  let is-brief = is-under(caption, 400)
  if is-free and is-brief and is-tall(picture, tile) {
    page-filler(picture, tile, after: align(center, captioned(caption)))
  } else {
    block(width: 100%, above: gap, below: 1.2 * gap, breakable: not is-brief, layout(room => {
      align(center, block(sticky: caption != none, drawn(picture, tile, room.width)))
      align(center, captioned(caption))
    }))
  }
}

// Unless the paper is narrow, a small diagram stands beside the paragraph that leads to it.
#let illustrated(words, picture: none, caption: none, leads: true) = {
  let width = if paper.columns >= 3 { 0.39 } else { 0.33 } * area.width
  let is-small = picture.width * 0.87 * paper.tile <= width and not is-tall(picture, paper.tile)
  if area.width >= 4.3in and is-small and is-under(caption, 200) {
    block(breakable: false, spacing: 1.1 * gap, grid(
      columns: (1fr, width), column-gutter: gap,
      paragraph(words),
      align(center, breaking(width, drawn(picture, paper.tile, width) + captioned(caption))),
    ))
  } else {
    paragraph(words, leads: leads)
    diagram(picture: picture, caption: caption, is-free: true)
  }
}

// An author's image, as a picture whose cells are points. It keeps its shape within the `size`
// that it is given, of which either side may be none. `room` is the width of the line.
#let natural(file, alt, size, name, room) = {
  let own = measure(image(file))
  let (width, height) = size
  let width = if type(width) == ratio { width * room } else { width }
  let scales = (if width != none { width / own.width }, if height != none { height / own.height })
  let scale = scales.filter(each => each != none).sorted().at(0, default: 1)
  (file: file, alt: alt, name: name, width: scale * own.width.pt(), height: scale * own.height.pt())
}
#let photograph(file, alt, size, name, ..options) = context {
  diagram(picture: natural(file, alt, size, name, area.width), tile: 1pt, ..options)
}

// Low enough for a table's header and a row, each with such an image, to share a page.
#let inline-image(file, alt, size) = box(layout(room => {
  drawn(natural(file, alt, size, none, room.width), 1pt, room.width, height: tallest / 2)
}))

// Several images, or one in a link, over one caption.
#let arranged(name, body, caption) = block(width: 100%, above: gap, below: 1.2 * gap, {
  if name != none { anchor(name) }
  align(center, block(width: 100%, sticky: caption != none, body))
  align(center, captioned(caption))
})
