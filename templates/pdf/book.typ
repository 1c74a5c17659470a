// The book as a whole: its first pages, its contents, and the pages of a chapter.

#import "design.typ": *
#import "examples.typ": example, panels, remark, stages, with-source
#import "headings.typ": *
#import "pictures.typ": *
#import "problems.typ": answers, gallery
#import "prose.typ": *
#import "tables.typ": tabular

// The tile on the title page.
#let ornament(side) = pdf.artifact(box(width: 2 * side, height: side, {
  place(rect(width: 100%, height: 100%, radius: side / 7, fill: accent))
  place(dx: side, dy: side / 7, line(angle: 90deg, length: side * 5 / 7, stroke: side / 36 + white))
  let pips = ((1, 1), (2, 2), (3, 3), (5, 1), (7, 1), (6, 2), (5, 3), (7, 3))
  for (x, y) in pips {
    let radius = side / 12
    place(dx: x * side / 4 - radius, dy: y * side / 4 - radius, circle(radius: radius, fill: white))
  }
}))

// Long titles take smaller type, and so do titles with a long word.
#let display-size(words, size) = {
  let length(words) = calc.max(1, words.clusters().len())
  let longest = calc.max(..words.split(" ").map(length))
  let fitting = calc.min(size, size * calc.sqrt(36 / length(words)), area.width / (0.58 * longest))
  calc.max(1.2 * em, fitting)
}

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
  if settings.isbn != "" { par("ISBN " + settings.isbn) }
})

#let cover-page() = page(margin: 0pt, {
  image(settings.cover, alt: settings.title, width: 100%, height: 100%, fit: "contain")
})

#let book(body) = {
  set document(
    title: settings.title,
    author: if settings.author == "" { () } else { settings.author },
    description: if settings.subtitle != "" { settings.subtitle },
    date: none,
  )
  set page(
    width: paper.width,
    height: paper.height,
    margin: (inside: paper.inside, outside: paper.outside, top: paper.top, bottom: paper.bottom),
    header-ascent: 38%,
    footer-descent: 36%,
  )
  // A hyphen that Typst adds shares its glyph with the author's, and both then copy as soft ones.
  set text(
    font: serif, fallback: false, size: em, hyphenate: false, overhang: false,
    lang: settings.language, region: settings.region,
  )
  set par(leading: 0.65em, spacing: gap)
  set list(indent: 0.3em, body-indent: 0.6em, marker: text(fill: accent, "•"))
  set enum(indent: 0.1em, body-indent: 0.5em)
  set footnote.entry(separator: line(length: 25%, stroke: 0.5pt + faint), indent: 0pt)
  show footnote.entry: set par(spacing: 0.7em)
  show raw: set text(font: mono, size: 1.125em, ligatures: false)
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
  body
}

#let is-recto() = calc.odd(here().page())

// Cut to one line.
#let running(words) = context {
  let letters = words.clusters()
  let shown(count) = capitals(size: 0.9 * em, fill: muted, {
    letters.slice(0, count).join() + if count < letters.len() { "…" } else { "" }
  })
  let count = calc.min(letters.len(), 100)
  while count > 1 and measure(shown(count)).width > area.width { count = calc.quo(count * 9, 10) }
  shown(count)
}

// `part` is a heading on a part's first chapter, and only words on the others.
#let chapter(title, part, body) = {
  set page(
    numbering: "1",
    header: context if locate(title.name).page() != here().page() {
      if is-recto() { align(right, running(title.plain)) } else {
        align(left, running(settings.title))
      }
    },
    footer: context align(if is-recto() { right } else { left }, {
      text(font: sans, size: 0.9 * em, weight: 600, fill: muted, str(here().page()))
    }),
  )
  pagebreak(weak: true)
  block(
    width: 100%, below: 1.7 * em, inset: (bottom: 0.9 * em), stroke: (bottom: 1.2pt + accent),
    sticky: true,
    {
      if part != none {
        let words = if type(part) == str { part } else { titled(part) }
        block(below: 0.9 * em, capitals(size: 1.1 * em, weight: 700, fill: accent, words))
      }
      with-pointers(title, text(size: display-size(title.plain, paper.title), titled(title)))
    },
  )
  body
}

// An entry has a `title` and a `target`, and may start a `part`.
#let contents-entry(entry) = {
  if entry.part != none {
    block(above: 2 * em, below: 0.8 * em, sticky: true, {
      capitals(size: 1.05 * em, weight: 700, fill: accent, entry.part)
    })
  }
  let above = if entry.is-apart and entry.part == none { 2.2 * em } else { 1.25 * em }
  let indent = if entry.is-section { 1.2 * em } else { 0pt }
  block(above: above, inset: (left: indent), breakable: entry.description.len() > 600, {
    let dots = box(width: 1fr, inset: (left: 0.4em), text(fill: muted, repeat(".", gap: 0.25em)))
    let folio = box(width: 1.9em, align(end, context str(locate(entry.target).page())))
    let line = entry.title + dots + folio
    reaching(entry.target, text(font: sans, size: 1.08 * em, weight: 600, line))
    if entry.description != "" {
      set par(leading: 0.55em)
      block(above: 0.65 * em, inset: (right: 2.5 * em), {
        text(size: 0.9 * em, fill: muted, entry.description)
      })
    }
  })
}

#let contents(entries) = entries.map(contents-entry).join()
