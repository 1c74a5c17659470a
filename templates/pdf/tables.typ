// Tables run on over pages. One that is too wide wraps its cells, then takes smaller type, and at
// last is printed in several runs of columns.

#import "design.typ": *

#let size = legible(0.94 * em)
#let smallest = calc.min(size, legible(6.5pt))
#let padding = 0.55

#let ruled(columns, widths, head, rows, scale) = {
  set text(font: sans, size: size * scale)
  set par(leading: 0.5em)
  let sides = (left: start, center: center, right: end)
  align(center, block(table(
    columns: widths,
    align: columns.map(each => sides.at(each.align)),
    inset: (x: padding * size * scale, y: 0.52em),
    stroke: (_, y) => (bottom: if y == 0 and head != none { 0.8pt + accent } else { printable(0.4pt) + faint }),
    ..if head != none { (table.header(..head.map(text.with(weight: 700))),) },
    ..rows.map(row => row.cells.map(table.cell.with(breakable: row.is-long))).flatten(),
  )))
}

// The numbers of the columns in each run. With `is-keyed`, every run starts with the first column.
#let runs-of(widths, room, is-keyed) = {
  let key = if is-keyed and widths.first() < room / 3 { (0,) } else { () }
  let runs = ((0,),)
  for index in range(1, widths.len()) {
    let run = (..runs.last(), index)
    if run.map(each => widths.at(each)).sum() <= room + 0.01pt { runs.last() = run } else {
      runs.push((..key, index))
    }
  }
  runs
}

// A column has an `align`, and its longest `words` and `cells` as plain text. The header's
// `notes` hide in the first cell below it, so that they are printed once.
#let tabular(columns, head, rows, is-short, is-keyed, notes) = layout(room => {
  let longest-word = calc.min(room.width / 2, 14 * size)
  let widest(texts) = calc.max(size, ..texts.map(each => {
    measure(text(font: sans, size: size, weight: 700, each)).width * 1.04
  }))
  let sides = 2 * padding * size
  let least = columns.map(each => calc.min(widest(each.words), longest-word) + sides)
  let most = columns.zip(least).map(((each, low)) => {
    calc.max(low, calc.min(widest(each.cells) + sides, 2 * room.width))
  })
  let runs(scale) = runs-of(least.map(each => each * scale), room.width, is-keyed)
  let scale = calc.clamp(room.width / least.sum(), smallest / size, 1)
  // The largest type that needs no more runs also evens them out.
  let fewest = runs(scale).len()
  while fewest > 1 and 1.02 * scale <= 1 and runs(1.02 * scale).len() == fewest { scale *= 1.02 }
  show: breaking.with(longest-word * scale)
  for (number, run) in runs(scale).enumerate() {
    let pick(all) = run.map(index => all.at(index))
    let (low, high) = (pick(least).sum() * scale, pick(most).sum() * scale)
    let share = if high <= low { 0 } else { calc.clamp((room.width - low) / (high - low), 0, 1) }
    let widths = pick(least).zip(pick(most)).map(((a, b)) => (a + (b - a) * share) * scale)
    let rows = rows.map(row => (..row, cells: pick(row.cells)))
    let unseen = if number == 0 and notes != [] { place(hide(notes)) }
    if rows == () { unseen } else { rows.at(0).cells.at(0) = unseen + rows.at(0).cells.at(0) }
    let is-whole = is-short and most.sum() <= room.width and rows.all(row => not row.is-long)
    let body = ruled(pick(columns), widths, if head != none { pick(head) }, rows, scale)
    block(width: 100%, breakable: not is-whole, body)
  }
})
