// Grids of problems and pictured solutions, and lists of written solutions.

#import "design.typ": *
#import "headings.typ": pointer, pointer-width, titled
#import "pictures.typ": captioned, drawn, is-tall, page-filler
#import "prose.typ": anchor, wrong-mark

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

#let card-text = text.with(font: sans, size: 0.88 * em)

// Whether a title leaves its pointers no room, so that they go under the line.
#let is-crowded(card, width) = {
  let title = measure(text(font: sans, weight: 700, card.title.plain))
  card.title.pointers.len() > 1 or title.width + pointer-width > width
}

#let card-top(card, is-stacked, text-height: auto) = {
  block(width: 100%, inset: (bottom: 0.42 * em), below: 0.7 * em, stroke: (bottom: 0.5pt + faint), {
    titled(card.title)
    if not is-stacked { for each in card.title.pointers { place(end + bottom, pointer(each)) } }
  })
  if is-stacked { align(end, card.title.pointers.map(pointer).join()) }
  if card.title.pointers.any(each => each.is-wrong) { block(spacing: 0.7 * em, wrong-mark) }
  if card.before != [] {
    block(width: 100%, height: text-height, above: 0.7 * em, card-text(card.before))
  }
}

#let card-foot(card) = {
  align(center, captioned(card.caption))
  if card.after != [] { block(above: 0.7 * em, card-text(card.after)) }
}

// A row has as many equal columns as its boards allow. A short last row matches the one above.
#let rows-of(cards, tile) = {
  let (rows, start) = ((), 0)
  while start < cards.len() {
    let next(count) = cards.slice(start, calc.min(start + count, cards.len()))
    let is-fit(count) = count == 1 or next(count).all(card => {
      fits(card.picture.width * tile, count) and not is-tall(card.picture, tile)
    })
    let above = if rows == () { cards.len() } else { rows.last().first() }
    let most = calc.min(paper.columns, calc.max(cards.len() - start, above))
    let count = range(most, 0, step: -1).find(is-fit)
    rows.push((count, next(count)))
    start += count
  }
  rows
}

// A hairline parts the boards, which may be only a cell apart. A grid would set each card twice.
#let card-row(cards, tile, width) = {
  let is-stacked = cards.any(card => is-crowded(card, width))
  let highest(height) = calc.max(..cards.map(height))
  let text-height = highest(card => if card.before == [] { 0pt } else {
    measure(breaking(width, card-text(card.before)), width: width).height
  })
  let length = calc.min(tallest, highest(card => card.picture.height * tile))
  let hairline = line(angle: 90deg, length: length, stroke: 0.5pt + faint)
  show: breaking.with(width)
  let shown = cards.enumerate().map(((index, card)) => block(width: width, {
    card-top(card, is-stacked, text-height: text-height)
    block(width: 100%, above: 0.9 * em, {
      if index > 0 { place(start, dx: -direction.sign() * gutter / 2, hairline) }
      align(center, drawn(card.picture, tile, width))
    })
    card-foot(card)
  }))
  block(spacing: 1.7 * em, breakable: false, stack(dir: direction, spacing: gutter, ..shown))
}

#let gallery(cards, sizes) = context {
  let tile = tile-for(sizes)
  for (count, row) in rows-of(cards, tile) {
    let first = row.first()
    if is-tall(first.picture, tile) {
      let top = card-top(first, is-crowded(first, area.width))
      page-filler(first.picture, tile, before: top, after: card-foot(first))
    } else { card-row(row, tile, column(count)) }
    for card in row { card.faults }
  }
}

// On narrow paper the way back to the problem has a line of its own, beside the label.
#let answer(each) = {
  let is-headed = paper.columns < 3 or each.label.len() > 3
  let name = anchor(each.name) + text(font: sans, weight: 700, each.label)
  let (before, after) = (2.1 * em, pointer-width + 0.3 * em)
  let back = if each.back != none {
    place(top + end, dx: direction.sign() * after, pointer(each.back))
  }
  block(width: 100%, above: 0.6 * em, below: 0pt, height: 0.4pt, fill: faint, sticky: true)
  if is-headed {
    block(width: 100%, above: 0.6 * em, below: 0.65 * em, inset: sided(0pt, after), sticky: true, {
      name + back
    })
  }
  block(
    width: 100%, above: 0.6 * em, below: 0.6 * em, breakable: not each.is-brief,
    inset: if is-headed { 0pt } else { sided(before, after) },
    {
      if not is-headed {
        let label = box(width: before - 0.7 * em, align(end, name))
        place(start, dx: -direction.sign() * before, label) + back
      }
      each.body
      if each.is-wrong { block(above: 0.8em, sticky: each.faults != [], wrong-mark) }
      if each.faults != [] { block(above: 0.6em, each.faults) }
    },
  )
}

#let answers(found) = {
  set text(size: calc.min(em, 10pt))
  // Moves stay as they were typed.
  show par: set text(hyphenate: false)
  show smartquote: it => if it.double { "\"" } else { "'" }
  found.map(answer).join()
}
