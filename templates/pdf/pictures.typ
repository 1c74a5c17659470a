// Diagrams and images. A `picture` has a `file`, `alt`, a size, and a label as its `name`.

#import "design.typ": *
#import "prose.typ": anchor, paragraph

#let drawn(picture) = {
  if picture.name != none { place(anchor(picture.name)) }
  image(picture.file, alt: picture.alt, width: picture.width, height: picture.height)
}

// Made smaller, if it must be.
#let fitted(picture, width, height) = {
  let scale = calc.min(1, width / picture.width, height / picture.height)
  let (width, height) = (scale * picture.width, scale * picture.height)
  report-size(picture.file, width, height)
  drawn((..picture, width: width, height: height))
}

#let captioned(body) = block(above: 0.6 * em, label-text(style: "italic", body))

// Turns the page unless `height` is left on it. Asking for the position would cost another pass.
#let needing(height, above: auto, notes: none) = {
  block(height: height, above: above, below: 0pt, breakable: false, hide(notes))
  v(-height)
}

// When a sticky block moves to the next page, Typst leaves its footnotes behind. So the `notes` of
// `body` are set first, on a page that has room for its start.
#let with-notes(notes, height, body) = needing(height, above: gap, notes: notes) + body

// Takes the rest of this page if enough is left, and otherwise the next page.
#let page-filler(picture, before: none, after: none) = {
  needing(tallest)
  block(width: 100%, height: 1fr, above: 0pt, layout(room => {
    let text-height = measure(block(width: room.width, before + after)).height
    let height = calc.max(room.height - text-height - 2 * gap, room.height / 4)
    before
    align(center, block(fitted(picture, room.width, height)))
    after
  }))
  colbreak(weak: true)
}

#let diagram(picture, caption, is-whole) = block(
  width: 100%, above: gap, below: 1.2 * gap, breakable: not is-whole,
  align(center, if is-whole { picture } else { block(sticky: caption != [], picture) } + caption),
)

// A small diagram beside the paragraph that leads to it.
#let illustrated(words, shown, width) = block(breakable: false, spacing: 1.1 * gap, grid(
  columns: (1fr, width), column-gutter: gap, paragraph(words), align(center, shown),
))

// An author's image, as a picture. It keeps its shape within the `size` that
// it is given, of which either side may be none. `room` is the width of the line.
#let natural(file, alt, size, name, room) = {
  let own = measure(image(file))
  let (width, height) = size
  let width = if type(width) == ratio { width * room } else { width }
  let scales = (if width != none { width / own.width }, if height != none { height / own.height })
  let scale = scales.filter(each => each != none).sorted().at(0, default: 1)
  (file: file, alt: alt, name: name, width: scale * own.width, height: scale * own.height)
}

// Only one that `is-free`, and not in a list, a quote or a note, can fill a page.
#let photograph(file, alt, size, name, caption, is-whole, is-free) = context {
  let picture = natural(file, alt, size, name, area.width)
  let is-tall = calc.min(1, area.width / picture.width) * picture.height > 1.3 * tallest
  if is-free and is-whole and is-tall { page-filler(picture, after: align(center, caption)) } else {
    diagram(layout(room => fitted(picture, room.width, tallest)), caption, is-whole)
  }
}

// Low enough for a table's header and a row, each with such an image, to share a page.
#let inline-image(file, alt, size) = box(layout(room => {
  fitted(natural(file, alt, size, none, room.width), room.width, tallest / 2)
}))

// Several images, or one in a link.
#let arranged(name, body) = {
  if name != none { anchor(name) }
  block(width: 100%, body)
}
