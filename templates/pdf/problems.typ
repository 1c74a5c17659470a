// Grids of problems and pictured solutions, and lists of written solutions.

#import "design.typ": *
#import "headings.typ": pointer, pointer-width, titled
#import "pictures.typ": captioned, drawn, is-tall, page-filler, tallest
#import "prose.typ": anchor, faults, wrong-mark

#let gutter = 1.5 * em
#let column(count) = (area.width + gutter) / count - gutter
#let fits(width, count) = count == 1 or width <= column(count) + 0.01pt

// The one tile size for boards of these `sizes`: the largest of those that pack them best. A board
// that is illegible at any size has no say.
#let tile-for(sizes) = {
  let (least, most) = paper.tiles
  let sizes = sizes.filter(((width, height)) => {
    calc.min(area.width / width, tallest / height) >= 0.6 * least
  })
  let widths = sizes.map(array.first).dedup()
  let limits = widths.map(width => area.width / width) + sizes.map(size => tallest / size.last())
  let most = calc.min(most, ..limits)
  let counts = range(paper.columns, 0, step: -1)
  let rows(tile) = widths.map(width => 1 / counts.find(fits.with(width * tile))).sum(default: 0)
  let snug = counts.map(count => widths.map(width => column(count) / width)).flatten()
  let tiles = (most, ..snug.filter(tile => least <= tile and tile < most))
  tiles.sorted(key: tile => (rows(tile), -tile)).first()
}

// Where a title leaves its pointer no room, the pointer goes under the line.
#let card-top(card, is-stacked) = {
  let is-stacked = is-stacked or card.title.pointers.len() > 1
  block(width: 100%, inset: (bottom: 0.42 * em), below: 0.7 * em, stroke: (bottom: 0.5pt + faint), {
    titled(card.title)
    if not is-stacked { for each in card.title.pointers { place(end + bottom, pointer(each)) } }
  })
  if is-stacked { align(end, card.title.pointers.map(pointer).join()) }
  if card.title.pointers.any(each => each.is-wrong) { block(spacing: 0.7 * em, wrong-mark) }
  text(font: sans, size: 0.88 * em, card.before)
}

#let card-foot(card) = {
  align(center, captioned(card.caption))
  if card.after != [] { block(above: 0.7 * em, text(font: sans, size: 0.88 * em, card.after)) }
}

// A row has as many equal columns as its boards allow.
#let rows-of(cards, tile) = {
  let (rows, start) = ((), 0)
  while start < cards.len() {
    let next(count) = cards.slice(start, calc.min(start + count, cards.len()))
    let is-fit(count) = count == 1 or next(count).all(card => {
      fits(card.picture.width * tile, count) and not is-tall(card.picture, tile)
    })
    let count = range(calc.min(paper.columns, cards.len()), 0, step: -1).find(is-fit)
    rows.push((count, next(count)))
    start += count
  }
  rows
}

#let gallery(cards, sizes) = context {
  let tile = tile-for(sizes)
  let longest = calc.max(0pt, ..cards.map(card => {
    measure(text(font: sans, weight: 700, card.title.plain)).width
  }))
  let rows = rows-of(cards, tile)
  let is-stacked = longest + pointer-width > column(calc.max(1, ..rows.map(array.first)))
  for (count, row) in rows {
    let first = row.first()
    if is-tall(first.picture, tile) {
      page-filler(first.picture, tile, before: card-top(first, is-stacked), after: card-foot(first))
    } else {
      show: breaking.with(column(count))
      block(above: 1.7 * em, below: 1.7 * em, breakable: false, grid(
        columns: (column(count),) * count, column-gutter: gutter,
        ..row.map(card => {
          card-top(card, is-stacked)
          align(center, drawn(card.picture, tile, column(count)))
          card-foot(card)
        }),
      ))
    }
    for card in row.filter(card => card.faults != ()) {
      faults(card.faults, about: card.title.plain)
    }
  }
}

// On narrow paper the way back to the problem has a line of its own, beside the label.
#let answer(each) = {
  let is-headed = paper.columns < 3 or each.label.len() > 3
  let name = text(font: sans, weight: 700, each.label)
  let (before, after) = (2.1 * em, pointer-width + 0.3 * em)
  let back = if each.back != none { pointer(each.back) }
  block(width: 100%, above: 0.6 * em, below: 0pt, height: 0.4pt, fill: faint, sticky: true)
  if is-headed {
    block(width: 100%, above: 0.6 * em, below: 0.65 * em, inset: (right: after), sticky: true, {
      anchor(each.name) + name + place(top + right, dx: after, back)
    })
  }
  block(
    width: 100%, above: 0.6 * em, below: 0.6 * em, breakable: not each.is-brief,
    inset: if is-headed { 0pt } else { (left: before, right: after) },
    {
      if not is-headed {
        place(dx: -before, box(width: before - 0.7 * em, align(right, anchor(each.name) + name)))
        place(right, dx: after, back)
      }
      each.body
      if each.is-wrong { block(above: 0.8em, sticky: each.faults != (), wrong-mark) }
      if each.faults != () { block(above: 0.6em, faults(each.faults)) }
    },
  )
}

#let answers(found) = {
  set text(size: calc.min(em, 10pt))
  found.map(answer).join()
}
