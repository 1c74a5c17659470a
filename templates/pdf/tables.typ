// Tables, whose header is printed again on each page.

#import "design.typ": *

#let long-cell = table.cell.with(breakable: true)
#let unseen(notes) = place(hide(notes))

#let ruled-table(widths, sides, head, cells, size, is-whole) = {
  set text(font: sans, size: size)
  set par(leading: 0.5em)
  set table.cell(breakable: false)
  let rule(_, row) = (
    bottom: if row == 0 and head != none { 0.8pt + accent } else { printable(0.4pt) + faint },
  )
  block(width: 100%, breakable: not is-whole, align(center, table(
    columns: widths, align: sides, inset: (x: 0.55 * size, y: 0.52 * size), stroke: rule,
    ..if head != none { (table.header(..head.map(text.with(weight: 700))),) },
    ..cells,
  )))
}
