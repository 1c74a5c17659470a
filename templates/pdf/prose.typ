// Running text: styles, paragraphs, lists, code, and the marks on faults.

#import "design.typ": *

#let styles = (
  em: emph,
  strong: strong,
  s: strike,
  u: underline,
  mark: highlight.with(fill: rgb("#fcf0b4")),
  small: text.with(size: 0.85em),
  sub: sub.with(typographic: false),
  sup: super.with(typographic: false),
  kbd: body => highlight(fill: wash, stroke: 0.4pt + faint, extent: 1pt, text(font: sans, body)),
  code: text.with(font: mono, size: 0.9em, ligatures: false, hyphenate: false),
)
#let styled(style, body) = styles.at(style)(body)

// A line may not end between an option, like `--paper`, and its dashes.
#let option = regex("\\B--?[a-z][-a-z]{0,10}")
#let typed(words) = {
  show option: box
  raw(words)
}

// Typst's own link to a label is empty in the first pass, and so costs a third.
#let reaching(target, body) = if type(target) == str { link(target, body) } else {
  context {
    let found = query(target)
    if found == () { body } else { link(found.first().location(), body) }
  }
}
#let linked(target, body) = reaching(target, text(fill: accent, body))
#let note(name, body) = [#footnote(body)#name]
#let anchor(name) = [#metadata(none)#name]

// One that `leads` to a picture or a list stays on the same page as that.
// Only paragraphs are justified, so that headings, tables and captions keep their natural spaces.
#let paragraph(body, leads: false) = {
  set par(justify: true) if settings.typography
  set text(hyphenate: true) if settings.typography
  if leads { block(sticky: true, breakable: false, par(body)) } else { par(body) }
}

#let items(start, tight, bodies, is-nested: false) = {
  set par(spacing: 0.72em) if tight
  let spacing = if tight { 0.72em } else { auto }
  block(spacing: if is-nested and tight { spacing } else { gap }, {
    if start == none { list(spacing: spacing, tight: false, ..bodies) } else {
      enum(start: start, spacing: spacing, tight: false, ..bodies)
    }
  })
}

#let quotation(body) = block(
  width: 100%, inset: (y: 0.3em, ..sided(0.9em, 0pt)), stroke: sided(1.5pt + faint, none), body,
)

#let rule() = block(above: 1.5 * gap, below: 1.5 * gap, width: 100%, {
  align(center, line(length: 30%, stroke: 0.6pt + faint))
})

#let code-inset = 0.7 * em
#let code-size = 0.85 * em
#let code-width(columns) = columns * 0.6 * code-size + 2 * code-inset + 1pt

// Long lines make the type smaller, down to 6.5 pt, and then wrap.
#let code(source, columns, sticky: false) = block(sticky: sticky, layout(room => {
  let width = room.width - 2 * code-inset - 0.5pt
  let size = calc.max(6.5pt, calc.min(width / calc.max(columns, 1) / 0.6, code-size))
  show raw: set text(size: size)
  set par(leading: 0.55em)
  set text(dir: ltr)
  let lines = raw(source, block: true)
  block(
    width: 100%, inset: code-inset, radius: 2pt, fill: wash,
    breakable: measure(lines, width: width).height > 0.8 * tallest,
    lines,
  )
}))

#let wrong-mark = text(font: sans, size: 0.88 * em, weight: 700, fill: bad, settings.wrong)

#let fault(body) = block(
  width: 100%, inset: 0.6 * em, fill: rgb("#fdf0ef"), stroke: (left: 2pt + bad),
  {
    set text(font: sans, size: 0.92 * em, dir: ltr)
    set par(spacing: 0.8em)
    show strong: set text(fill: bad)
    body
  },
)
