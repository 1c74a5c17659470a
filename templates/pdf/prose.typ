// Running text: styles, paragraphs, lists, code, and the marks on faults.

#import "design.typ": *

// Typst hides a script's own size from the text inside it, which could then not stay legible.
#let shifted(script, body) = if paper.least_type == 0pt { script(typographic: false, body) } else {
  script(typographic: false, size: 1em, text(size: legible(0.6 * em), body))
}

#let styles = (
  em: emph,
  strong: strong,
  s: strike,
  u: underline,
  mark: highlight.with(fill: inked("#fcf0b4")),
  small: body => context text(size: legible(0.85 * text.size), body),
  sub: shifted.with(sub),
  sup: shifted.with(super),
  kbd: body => highlight(fill: wash, stroke: printable(0.4pt) + faint, extent: 1pt, text(font: sans, body)),
  code: body => kept-legible(0.9, {
    text(font: mono, size: 0.9em, ligatures: false, hyphenate: false, body)
  }),
)
#let styled(style, body) = styles.at(style)(body)

// A line may not end between an option, like `--paper`, and its dashes.
#let option = regex("\\B--?[a-z][-a-z]{0,10}")
#let typed(words) = {
  show option: box
  kept-legible(0.9, raw(words))
}

// Typst's own link to a label is empty in the first pass, and so costs a third.
#let reaching(target, body) = if type(target) == str or not has-links { clickable(target, body) } else {
  context {
    let found = query(target)
    if found == () { body } else { link(found.first().location(), body) }
  }
}
#let linked(target, body) = reaching(target, text(fill: accent, body))
#let term(target, body) = reaching(target, underline(
  stroke: (paint: accent, thickness: printable(0.7pt), dash: "dotted"), offset: 0.2em, evade: false, body,
))
// After a link to a place on another page. Its room is kept in the first pass, so that little moves.
#let page-of(target) = context {
  let found = query(target).at(0, default: none)
  let page = if found != none { found.location().page() } else if query(<head>) == () { "00" }
  if page not in (none, here().page()) [ #box(settings.on-page.replace("{page}", str(page)))]
}

// It reaches above and below its own box, so that the lines keep their distance.
#let in-line(width, body) = box(width: width, height: 0.6em, place(horizon + left, body))
// Its name lies under the picture, to be found, copied and read aloud. A printer wants nothing unseen.
#let inline-tile(file, name) = box(width: 2.3em, height: 0.6em, {
  if paper.purpose != "interior" {
    place(center + horizon, text(size: 0.6em, fill: white, dir: ltr, name))
  }
  place(horizon + left, pdf.artifact(image(file, width: 2.3em, height: 1.15em)))
})
#let line-image(file, alt) = context {
  let shown = image(file, alt: alt, height: 1.15em)
  let width = calc.min(measure(shown).width, area.width / 2)
  in-line(width, {
    report-size(file, width, 1.15em.to-absolute())
    image(file, alt: alt, width: width, height: 1.15em, fit: "contain")
  })
}

#let note(name, body) = [#footnote(body)#name]
#let anchor(name) = [#metadata(none)#name]

// Only paragraphs are justified, so that headings, tables and captions keep their natural spaces.
#let paragraph = if not settings.typography { par } else {
  body => text(hyphenate: true, par(justify: true, body))
}
// It stays on the same page as the picture or the list that it leads to.
#let lead(body) = block(sticky: true, breakable: false, paragraph(body))

#let check(is-done) = box(width: 0.8em, height: 0.6em, place(horizon, rect(
  width: 0.8em, height: 0.8em, inset: 0pt, radius: 0.15em, stroke: printable(0.6pt) + accent,
  if is-done { align(center + horizon, kept-legible(0.8, text(size: 0.8em, fill: accent, "✓"))) },
)))

// `tasks` says of each item whether it is done, or is none for one that is no task.
// A list that `is-close` has no more space round it than between its items.
#let items(start, tight, bodies, is-close, tasks: none) = {
  set par(spacing: 0.72em) if tight
  let spacing = if tight { 0.72em } else { auto }
  block(spacing: if is-close { spacing } else { gap }, {
    if tasks != none {
      for (count, (body, is-done)) in bodies.zip(tasks).enumerate() {
        let number = if start != none { [#(start + count). ] } else if is-done == none { [•] }
        let marker = number + if is-done != none { check(is-done) }
        block(spacing: if tight { spacing } else { gap }, list(marker: marker, body))
      }
    } else if start == none { list(spacing: spacing, tight: false, ..bodies) } else {
      enum(start: start, spacing: spacing, tight: false, ..bodies)
    }
  })
}

#let definition(term, body) = {
  block(above: gap, below: 0.7em, sticky: true, text(font: sans, weight: 700, term))
  block(width: 100%, above: 0.7em, below: gap, inset: sided(1.2em, 0pt), body)
}

#let quotation(body) = block(
  width: 100%, inset: (y: 0.3em, ..sided(0.9em, 0pt)), stroke: sided(1.5pt + faint, none), body,
)

#let rule() = block(above: 1.5 * gap, below: 1.5 * gap, width: 100%, {
  align(center, line(length: 30%, stroke: printable(0.6pt) + faint))
})

#let listing(source, size, is-whole, is-sticky) = {
  show raw: set text(size: size)
  set par(leading: 0.55em)
  set text(dir: ltr)
  block(
    width: 100%, inset: 0.7 * em, radius: 2pt, fill: wash, breakable: not is-whole,
    sticky: is-sticky, raw(source, block: true),
  )
}

#let wrong-mark = text(font: sans, size: 0.88 * em, weight: 700, fill: bad, settings.wrong)

#let fault(body) = block(
  width: 100%, inset: 0.6 * em, fill: inked("#fdf0ef"), stroke: (left: 2pt + bad),
  {
    set text(font: sans, size: 0.92 * em, dir: ltr)
    set par(spacing: 0.8em)
    show strong: set text(fill: bad)
    body
  },
)
