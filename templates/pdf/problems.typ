// Grids of problems and pictured solutions, and lists of written solutions.

#import "design.typ": *
#import "headings.typ": pointers, titled, with-pointers
#import "pictures.typ": captioned, drawn, is-tall, page-filler, tallest
#import "prose.typ": anchor, faults, wrong-mark

#let gutter = 1.5 * em
#let column(count) = (area.width + gutter) / count - gutter

// The one tile size for boards of these `sizes`: the largest that fills the most columns. A board
// that is illegible at any size has no say.
#let tile-for(sizes) = {
  let (least, most) = paper.tiles
  let fit((width, height), count) = calc.min(column(count) / width, tallest / height)
  let sizes = sizes.filter(size => fit(size, 1) >= least / 2)
  let tiles = range(paper.columns, 0, step: -1).map(count => {
    calc.min(most, ..sizes.map(size => fit(size, count)))
  })
  let legible = tiles.find(tile => tile >= least)
  if legible == none { tiles.last() } else if legible == tiles.first() { legible } else {
    calc.min(legible, 1.05 * least)
  }
}

#let card-top(card) = {
  block(width: 100%, inset: (bottom: 0.42 * em), below: 0.75 * em, stroke: (bottom: 0.5pt + faint), {
    with-pointers(card.title, text(size: em, titled(card.title)))
  })
  text(size: 0.92 * em, card.before)
}

#let card-foot(card) = {
  align(center, captioned(card.caption))
  if card.after != [] { block(above: 0.7 * em, text(size: 0.92 * em, card.after)) }
}

// A row has as many equal columns as its boards allow.
#let rows-of(cards, tile) = {
  let start = 0
  while start < cards.len() {
    let next(count) = cards.slice(start, calc.min(start + count, cards.len()))
    let fits(count) = next(count).all(card => {
      card.picture.width * tile <= column(count) + 0.01pt and not is-tall(card.picture, tile)
    })
    let count = range(paper.columns, 0, step: -1).find(count => count == 1 or fits(count))
    ((count, next(count)),)
    start += count
  }
}

#let gallery(cards, sizes) = {
  let tile = tile-for(sizes)
  for (count, row) in rows-of(cards, tile) {
    let first = row.first()
    if is-tall(first.picture, tile - 0.01pt) {
      page-filler(first.picture, tile, before: card-top(first), after: card-foot(first))
    } else {
      show: breaking.with(column(count) - 6 * em)
      block(above: 1.6 * em, below: 1.6 * em, breakable: false, grid(
        columns: (column(count),) * count, column-gutter: gutter,
        ..row.map(card => {
          card-top(card)
          align(center, block(above: 0.7 * em, drawn(card.picture, tile, column(count))))
          card-foot(card)
        }),
      ))
    }
    for card in row.filter(card => card.faults != ()) {
      faults(card.faults, about: card.title.plain)
    }
  }
}

#let answers(found) = for each in found {
  let is-number = each.label.len() <= 3
  let name = text(font: sans, weight: 700, each.label)
  let body = {
    if not is-number { block(below: 0.6em, sticky: true, name) }
    each.body
    if each.is-wrong { block(above: 0.7em, sticky: each.faults != (), wrong-mark) }
    if each.faults != () { block(above: 0.6em, faults(each.faults)) }
  }
  set text(size: calc.min(em, 10pt))
  block(
    width: 100%, above: 0.55 * em, below: 0.55 * em, inset: (top: 0.55 * em),
    stroke: if each.is-brief { (top: 0.4pt + faint) }, breakable: not each.is-brief,
    grid(
      columns: (1.7 * em, 1fr, auto), column-gutter: 0.6 * em,
      anchor(each.name) + if is-number { align(end, name) }, body, pointers(each.pointers),
    ),
  )
}
