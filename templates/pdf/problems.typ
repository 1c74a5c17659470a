// Grids of problems and pictured solutions, and lists of written solutions.

#import "design.typ": *
#import "headings.typ": pointer, pointer-width, titled
#import "pictures.typ": captioned, drawn, is-tall, needing, page-filler
#import "packing.typ": column, filling, gutter, row-gap, row-heights, rows-of, tile-for
#import "prose.typ": anchor, wrong-mark

#let card-text = text.with(font: sans, size: 0.88 * em)

#let title-width(card) = measure(text(font: sans, weight: 700, card.title.plain)).width

// Whether a title leaves its pointers no room, so that they go under the line.
#let is-crowded(card, width) = {
  card.title.pointers.len() > 1 or title-width(card) + pointer-width > width
}

#let card-top(card, is-stacked, text-height: auto) = {
  block(width: 100%, inset: (bottom: 0.42 * em), below: 0.7 * em, stroke: (bottom: printable(0.5pt) + faint), {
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

// A hairline parts the boards, which may be only a cell apart. A grid would set each card twice.
#let card-row(cards, tile, width, above: row-gap) = {
  let is-stacked = cards.any(card => is-crowded(card, width))
  let highest(height) = calc.max(..cards.map(height))
  let text-height = highest(card => if card.before == [] { 0pt } else {
    measure(breaking(width, card-text(card.before)), width: width).height
  })
  let length = calc.min(tallest, highest(card => card.picture.height * tile))
  let hairline = line(angle: 90deg, length: length, stroke: printable(0.5pt) + faint)
  show: breaking.with(width)
  let shown = cards.enumerate().map(((index, card)) => block(width: width, {
    card-top(card, is-stacked, text-height: text-height)
    block(width: 100%, above: 0.9 * em, {
      if index > 0 { place(start, dx: -direction.sign() * gutter / 2, hairline) }
      align(center, drawn(card.picture, tile, width))
    })
    card-foot(card)
  }))
  let row = stack(dir: direction, spacing: gutter, ..shown)
  block(above: above, below: row-gap, breakable: false, row)
}

// A card's board, and the height of the rest of it in a row of one, two and so on. Only words that
// vary are measured, since setting every card at every size would double the time that a book takes.
#let outline-of(card) = {
  let words = (card.before, if card.caption == none { [] } else { card.caption.body }, card.after)
  let title = title-width(card)
  let extras = range(1, paper.columns + 1).map(column).map(width => {
    let lines(each) = measure(card-text(each), width: width).height + 0.8 * em
    let pointers = if is-crowded(card, width) { 1.3 * em * card.title.pointers.len() } else { 0pt }
    let head = (0.7 + 1.35 * calc.ceil(title / width + 0.001)) * em
    head + pointers + words.filter(each => each != []).map(lines).sum(default: 0pt)
  })
  (picture: (width: card.picture.width, height: card.picture.height), extras: extras)
}

#let packed(cards, tile, gaps: ()) = for (index, (count, row)) in rows-of(cards, tile).enumerate() {
  let first = row.first()
  if is-tall(first.picture, tile) {
    let top = card-top(first, is-crowded(first, area.width))
    page-filler(first.picture, tile, before: top, after: card-foot(first))
  } else { card-row(row, tile, column(count), above: gaps.at(index, default: row-gap)) }
  for card in row { card.faults }
}

// One that `may-grow` is sized to fill its last page. Where it starts does not depend on that size,
// so Typst is sure to settle. The first pass knows no position, and sets only what is linked to.
#let gallery(cards, sizes, purpose: "play", may-grow: false) = context {
  let tile = tile-for(sizes, purpose)
  let is-plain(card) = card.faults == [] and not is-tall(card.picture, tile)
  if may-grow and not is-handout and cards != () and cards.all(is-plain) {
    let outlines = cards.map(outline-of)
    needing(row-heights(outlines, tile).first() + 0.5 * em, above: row-gap)
    context {
      let y = here().position().y
      if y == 0pt { anchor(<unset>) + cards.map(card => anchor(card.title.name)).join() } else {
        let (tile, gaps) = filling(outlines, tile, purpose, paper.top + area.height - y)
        packed(cards, tile, gaps: gaps)
      }
    }
  } else { packed(cards, tile) }
}

// Where the moves need the width, the way back to the problem has a line of its own, with the label.
#let answer(each, is-narrow) = {
  let is-headed = is-narrow or each.label.len() > 3
  let name = anchor(each.name) + text(font: sans, weight: 700, each.label)
  let (before, after) = (2.1 * em, pointer-width + 0.3 * em)
  let back = if each.back != none {
    place(top + end, dx: direction.sign() * after, pointer(each.back))
  }
  block(width: 100%, above: 0.6 * em, below: 0pt, height: printable(0.4pt), fill: faint, sticky: true)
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
  let is-narrow = paper.columns < 3 and (area.width < 4.3in or found.any(each => not each.is-brief))
  found.map(each => answer(each, is-narrow)).join()
}
