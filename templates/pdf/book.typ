// The book as a whole, and its first pages. The manuscript imports everything from here.

#import "chapters.typ": chapter, contents, folio, running-head
#import "design.typ": *
#import "examples.typ": example, explained, panels, with-source
#import "headings.typ": *
#import "pictures.typ": *
#import "problems.typ": answers, gallery
#import "prose.typ": *
#import "tables.typ": tabular

// The tile on the title page.
#let ornament(side) = pdf.artifact(box(width: 2 * side, height: side, {
  let place = place.with(left)
  place(rect(width: 100%, height: 100%, radius: side / 7, fill: accent))
  place(dx: side, dy: side / 7, line(angle: 90deg, length: side * 5 / 7, stroke: side / 36 + white))
  let pips = ((1, 1), (2, 2), (3, 3), (5, 1), (7, 1), (6, 2), (5, 3), (7, 3))
  for (x, y) in pips {
    let radius = side / 12
    place(dx: x * side / 4 - radius, dy: y * side / 4 - radius, circle(radius: radius, fill: white))
  }
}))

#let title-page() = page({
  set align(center)
  set text(font: sans)
  v(2fr)
  ornament(1.5 * paper.title)
  block(above: 1.4 * paper.title, {
    set text(size: display-size(settings.title, 1.45 * paper.title), weight: 700)
    set par(leading: 0.45em)
    title(settings.title)
  })
  if settings.subtitle != "" {
    let style = (font: serif, size: 0.58 * paper.title, style: "italic", fill: muted)
    block(above: 0.9 * paper.title, text(..style, settings.subtitle))
  }
  v(3fr)
  text(size: 0.6 * paper.title, weight: 600, settings.author)
  v(1fr)
})

#let imprint-page() = page({
  set text(size: 0.9 * em)
  v(1fr)
  let names = (strong(settings.title), settings.subtitle, settings.author)
  par(names.filter(each => each != "").join(linebreak()))
  for words in settings.licence { par(words) }
  if settings.isbn != "" { par(settings.isbn) }
})

#let cover-page() = page(margin: 0pt, {
  image(settings.cover, alt: settings.title, width: 100%, height: 100%, fit: "contain")
})

#let book(body) = {
  show: described
  set page(
    width: paper.width,
    height: paper.height,
    margin: (inside: paper.inside, outside: paper.outside, top: paper.top, bottom: paper.bottom),
    header-ascent: 38%,
    footer-descent: 36%,
  )
  // A hyphen that Typst adds shares its glyph with the author's, and both then copy as soft ones.
  set text(font: serif, fallback: false, size: em, hyphenate: false, overhang: false)
  set par(leading: 0.65em, spacing: gap)
  set list(indent: 0.3em, body-indent: 0.6em, marker: text(fill: accent, "•"))
  set enum(indent: 0.1em, body-indent: 0.5em)
  set footnote.entry(separator: line(length: 25%, stroke: 0.5pt + faint), indent: 0pt)
  show footnote.entry: set par(spacing: 0.7em)
  show raw: set text(font: mono, size: 1.125em, ligatures: false, dir: ltr)
  show title: it => it.body
  show title: set text(size: 1em / 1.7)
  show heading: set text(font: sans, weight: 700)
  show heading: set par(leading: 0.45em)
  // Undoes the sizes that Typst gives headings, since ours depend on the place and not the level.
  show heading.where(level: 1): set text(size: 1em / 1.4)
  show heading.where(level: 2): set text(size: 1em / 1.2)
  show: breaking.with(0.5 * area.width)

  let has-imprint = settings.licence != () or settings.isbn != ""
  if settings.cover != none {
    cover-page()
    imprint-page()
    title-page()
  } else {
    title-page()
    if has-imprint { imprint-page() }
  }
  set page(numbering: "1", header: running-head(), footer: folio())
  body
}
