// The pages before the contents.

#import "design.typ": *
#import "headings.typ": display-size

// The tile on the title page.
#let ornament(side) = pdf.artifact(box(width: 2 * side, height: side, {
  let place = place.with(left)
  place(rect(width: 100%, height: 100%, radius: side / 7, fill: accent))
  place(dx: side, dy: side / 7, line(angle: 90deg, length: side * 5 / 7, stroke: printable(side / 36) + white))
  let pips = ((1, 1), (2, 2), (3, 3), (5, 1), (7, 1), (6, 2), (5, 3), (7, 3))
  for (x, y) in pips {
    let radius = side / 12
    place(dx: x * side / 4 - radius, dy: y * side / 4 - radius, circle(radius: radius, fill: white))
  }
}))

#let title-page(book) = {
  set align(center)
  set text(font: sans)
  v(2fr)
  if settings.ornament { ornament(1.5 * paper.title) }
  block(above: 1.4 * paper.title, {
    set text(size: display-size(book.title, 1.45 * paper.title), weight: 700)
    set par(leading: 0.45em)
    title(curled(book.title))
  })
  if book.subtitle != "" {
    let style = (font: serif, size: 0.58 * paper.title, style: "italic", fill: muted)
    block(above: 0.9 * paper.title, text(..style, curled(book.subtitle)))
  }
  v(3fr)
  text(size: 0.6 * paper.title, weight: 600, curled(book.author))
  v(1fr)
}

#let imprint-page() = page({
  set text(size: 0.9 * em)
  v(1fr)
  let names = (settings.subtitle, settings.author).filter(each => each != "").map(curled)
  par((strong(curled(settings.title)), ..names).join(linebreak()))
  for words in settings.licence { par(curled(words)) }
  if settings.isbn != "" { par(settings.isbn) }
})

#let dedication-page() = page({
  v(1fr)
  align(center, par(emph(settings.dedication.map(curled).join(linebreak()))))
  v(3fr)
})

#let cover-page() = page(margin: 0pt, {
  image(settings.cover, alt: settings.title, width: 100%, height: 100%, fit: "contain")
})

// The title is on a right-hand page, and so is the dedication.
#let front-matter() = {
  set par(justify: false)
  set text(hyphenate: false)
  let is-bound = paper.purpose == "interior" or settings.recto
  let has-more = settings.cover != none or settings.dedication != ()
  if settings.cover != none {
    cover-page()
    page[]
  }
  page(hook("title-page", title-page)(about))
  if is-bound or has-more or settings.licence != () or settings.isbn != "" { imprint-page() }
  if settings.dedication != () {
    dedication-page()
    if is-bound { page[] }
  }
}
