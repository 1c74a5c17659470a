// Callouts. Each kind has a sign, which tells it from the others in black and white.

#import "design.typ": *

#let kinds = (
  note: ("i", accent),
  tip: ("✓", inked("#1a6e38")),
  important: ("★", inked("#63389f")),
  warning: ("!", inked("#8a5a00")),
  caution: ("×", bad),
  example: ("»", muted),
  hint: ("?", inked("#0a6c74")),
)

#let callout(kind, title, body, is-whole) = {
  let (sign, colour) = kinds.at(kind)
  let badge = pdf.artifact(box(width: 1.1 * em, height: 1.1 * em, radius: 0.22 * em, fill: colour, {
    align(center + horizon, text(size: 0.85 * em, fill: white, sign))
  }))
  let whole = {
    block(below: 0.8 * em, sticky: body != [], inset: sided(1.6 * em, 0pt), {
      set text(font: sans, weight: 700, fill: colour)
      place(top + start, dx: if direction == ltr { -1.6 * em } else { 1.6 * em }, dy: -0.22 * em, badge)
      title
    })
    set par(spacing: 0.95 * em)
    body
  }
  block(
    width: 100%, spacing: 1.15 * gap, inset: 0.85 * em, breakable: not is-whole,
    fill: colour.lighten(93%), stroke: sided(2pt + colour, none), whole,
  )
}
