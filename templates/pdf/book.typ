// The book as a whole. The manuscript imports everything from here.
//
// Python chooses every size and arrangement, from its own estimate of the room that these templates
// give each block. So a template measures nothing that it can be told, and asks only for page
// numbers, which Typst knows after one pass. If you change a spacing, change its estimate too.

#import "callouts.typ": callout
#import "chapters.typ": chapter, contents, folio, index, running-head
#import "design.typ": *
#import "examples.typ": *
#import "front.typ": front-matter
#import "headings.typ": *
#import "pictures.typ": *
#import "problems.typ": answer, answers, card-foot, card-row, card-top, tick-list
#import "prose.typ": *
#import "tables.typ": *

// How far a running head or a page number stands from the text: less than its `share` of the
// margin, if that would take it too near the edge.
#let clearance(margin, share) = calc.min(share * margin, margin - paper.safe - 1.05 * em)

#let all-legible(body) = {
  show text: it => context text(size: legible(text.size), it)
  body
}

// A printer, or a reader of large print, wants no type under a least size.
#let for-press(body) = {
  // Looking at all the text takes three times as long, and only type near the least needs it.
  show: if 0.8 * em >= paper.least_type { body => body } else { all-legible }
  set underline(stroke: paper.least_line) if paper.least_line > 0pt
  set strike(stroke: paper.least_line) if paper.least_line > 0pt
  set super(size: legible(0.6 * em))
  // A font's own raised figures are small, whatever size they are set at.
  set super(typographic: false, baseline: -0.2em) if is-large-print
  set footnote(numbering: "[1]") if is-large-print
  body
}

#let book(body) = {
  show: described
  set page(
    width: paper.width,
    height: paper.height,
    margin: (inside: paper.inside, outside: paper.outside, top: paper.top, bottom: paper.bottom),
    header-ascent: clearance(paper.top, 0.38),
    footer-descent: clearance(paper.bottom, 0.36),
    bleed: paper.bleed,
    columns: paper.columns,
  )
  set columns(gutter: paper.gutter)
  set text(font: serif, fallback: false, size: em, hyphenate: false, overhang: false)
  set par(leading: paper.leading * 1em, spacing: gap)
  set list(indent: 0.3em, body-indent: 0.6em, marker: text(fill: accent, "•"))
  set enum(indent: 0.1em, body-indent: 0.5em)
  set footnote.entry(separator: line(length: 25%, stroke: printable(0.5pt) + faint), indent: 0pt)
  show footnote.entry: set par(spacing: 0.7em)
  show footnote.entry: set text(size: legible(0.85 * em))
  show raw: set text(font: mono, size: 1.125em, ligatures: false, dir: ltr)
  show title: it => it.body
  show title: set text(size: 1em / 1.7)
  show heading: set text(font: sans, weight: 700)
  show heading: set par(leading: 0.45em)
  // Undoes the sizes that Typst gives headings, since ours depend on the place and not the level.
  show heading.where(level: 1): set text(size: 1em / 1.4)
  show heading.where(level: 2): set text(size: 1em / 1.2)
  show: if paper.least_type > 0pt { for-press } else { body => body }
  show: hook("style", body => body)

  if not is-handout { breaking(0.5 * area.width, front-matter()) }
  set page(numbering: "1", header: if not is-handout { running-head() }, footer: folio())
  body
}
