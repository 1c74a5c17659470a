// How large the boards of a grid are, and which share a row.

#import "design.typ": *
#import "pictures.typ": is-tall

#let gutter = 1.5 * em
#let row-gap = 1.7 * em
#let column(count) = (area.width + gutter) / count - gutter
#let fits(width, count) = count == 1 or width <= column(count) + 0.01pt

// What `paper.tiles` is multiplied by for boards to copy with tiles, to write on, and to look up.
#let scales = (play: (1, 1), pencil: (1.3, 1.2), answer: (0.85, 0.85))

// Tile sizes at which boards of these `widths` just fill their columns.
#let snug(widths) = range(paper.columns, 0, step: -1).map(count => {
  widths.map(width => column(count) / width)
}).flatten()

// `tile`, or less if a board of these `sizes` needs it. One that is illegible anyway has no say.
#let limited(tile, sizes) = {
  let limits = sizes.map(((width, height)) => calc.min(area.width / width, tallest / height))
  calc.min(tile, ..limits.filter(limit => limit >= 0.6 * paper.tiles.first()))
}

// The one tile size for boards of these `sizes`: the largest of those that pack them best.
#let tile-for(sizes, purpose) = {
  let (least, most) = paper.tiles.zip(scales.at(purpose)).map(((tile, scale)) => tile * scale)
  let most = limited(most, sizes)
  let widths = sizes.map(array.first).dedup().filter(width => width * most <= area.width + 0.01pt)
  let counts = range(paper.columns, 0, step: -1)
  let rows(tile) = widths.map(width => 1 / counts.find(fits.with(width * tile))).sum(default: 0)
  let tiles = (most, ..snug(widths).filter(tile => least <= tile and tile < most))
  tiles.sorted(key: tile => (rows(tile), -tile)).first()
}

// The most boards that a row may have, if it has one of this size.
#let sharing(width, height, tile) = if is-tall((width: width, height: height), tile) { 1 } else {
  range(paper.columns, 0, step: -1).find(fits.with(width * tile))
}

// A row has as many equal columns as its boards allow. A short last row matches the one above.
// This runs for each size that is tried, and in Typst a loop costs far less than a call.
#let rows-of(cards, tile) = {
  let (rows, allowed, start, count) = ((), (), 0, cards.len())
  for (picture,) in cards { allowed.push(sharing(picture.width, picture.height, tile)) }
  while start < cards.len() {
    count = calc.min(paper.columns, calc.max(cards.len() - start, count))
    while calc.min(..allowed.slice(start, calc.min(start + count, cards.len()))) < count { count -= 1 }
    rows.push((count, cards.slice(start, calc.min(start + count, cards.len()))))
    start += count
  }
  rows
}

// For each page, how many rows of these `heights` it takes and the room that they leave. The first
// page has only `room`, and may take none.
#let paged(heights, room) = {
  let pages = ((rows: 0, left: room + row-gap + 0.01pt),)
  for height in heights {
    if height + row-gap > pages.last().left { pages.push((rows: 0, left: area.height + row-gap)) }
    pages.last() = (rows: pages.last().rows + 1, left: pages.last().left - height - row-gap)
  }
  pages
}

// Each of the `cards` has `extras`: the height of its words in a row of one, two and so on.
#let row-heights(cards, tile) = for (count, row) in rows-of(cards, tile) {
  let (board, words) = (0, 0pt)
  for (picture, extras) in row {
    (board, words) = (calc.max(board, picture.height), calc.max(words, extras.at(count - 1)))
  }
  (calc.min(tallest, board * tile) + words,)
}

// The largest tile that takes as many pages as the `usual` one. If no such tile leaves them all
// well filled, one page fewer or one more may. A grid that fits the `room` on its first page keeps
// its rows. With the tile comes the gap above each row, which evens out its page.
#let filling(cards, usual, purpose, room) = {
  let sizes = cards.map(card => (card.picture.width, card.picture.height)).dedup()
  let most = limited(1.3 * scales.at(purpose).last() * paper.tiles.last(), sizes)
  let plan(tile) = (tile: tile, pages: paged(row-heights(cards, tile), room))
  let first = plan(usual)
  let steps = range(10).map(step => most * calc.pow(0.93, step))
  let tiles = (..steps, ..snug(sizes.map(array.first).dedup())).filter(tile => {
    0.85 * usual <= tile and tile <= most and not sizes.any(((width, height)) => {
      is-tall((width: width, height: height), tile)
    })
  })
  let plans = (first, ..tiles.map(plan).filter(((pages,)) => {
    let rows = pages.first().rows
    rows > 0 and (first.pages.len() > 1 or (rows, pages.len()) == (first.pages.first().rows, 1))
  })).sorted(key: each => -each.tile)
  let taking(more) = plans.filter(each => each.pages.len() == first.pages.len() + more)
  let is-even((pages,)) = pages.last().left < area.height / 2 and {
    pages.slice(0, -1).all(page => page.left < area.height / 3)
  }
  let (tile, pages) = ((0, -1, 1).map(taking).flatten().filter(is-even) + taking(0)).first()
  let gaps = pages.map(((rows, left)) => {
    range(rows).map(_ => row-gap + calc.max(0pt, calc.min(left / (rows + 1), 2 * em)))
  })
  (tile, (0pt, ..gaps.flatten().slice(1)))
}
