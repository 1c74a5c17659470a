// Worked examples, and the text of a block beside what it shows.

#import "design.typ": *
#import "pictures.typ": captioned, drawn
#import "prose.typ": code, code-size, code-width

// Where the two do not fit side by side, the text is above. `body` is `cells` wide.
#let with-source(source, columns, cells, body) = block(spacing: 1.2 * gap, layout(room => {
  let width = calc.max(code-width(columns), 0.36 * room.width)
  let is-short = source.split("\n").len() * 1.25 * code-size < tallest
  let beside = grid(
    columns: (width, 1fr), column-gutter: gap, align: horizon, code(source, columns), body,
  )
  let is-narrow = width + gap + 0.75 * cells * paper.tile <= room.width
  if is-short and is-narrow and measure(beside, width: room.width).height <= 1.3 * tallest {
    block(breakable: false, beside)
  } else {
    code(source, columns, sticky: is-short)
    body
  }
}))

#let gutter = 1.6 * em
#let narrowest = 5 * em
// An example's pictures are what it is read for, so low ones are larger than a diagram in the text.
#let largest = 1.2 * paper.tile

// The width of pictures `cells` wide, in one row.
#let row-width(cells, tile) = {
  cells.map(width => calc.max(width * tile, narrowest) + gutter).sum() - gutter
}

// The largest tile, up to `tile`, at which several fit. One alone shrinks as it is drawn.
#let row-tile(cells, tile, room) = {
  while cells.len() > 1 and row-width(cells, tile) > room { tile *= 0.98 }
  tile
}

// A crowded table, `cells` high, takes most of a page before its tile becomes less than `least`.
#let height-for(cells, least) = calc.max(tallest, calc.min(cells * least, 0.82 * area.height))

// Pictures side by side at one tile size, in as few rows as leave them legible.
#let panels(found) = layout(room => {
  let cells = found.map(each => each.picture.width)
  let highest = calc.max(..found.map(each => each.picture.height))
  let counts = range(1, found.len() + 1).map(rows => calc.ceil(found.len() / rows)).dedup()
  let count = counts.find(count => count == 1 or cells.chunks(count).all(row => {
    row-width(row, 0.78 * paper.tile) <= room.width
  }))
  let wanted = 0.5 * tallest / highest / calc.ceil(found.len() / count)
  let height = height-for(highest, 0.91 * paper.tile)
  let tile = calc.min(calc.max(wanted, paper.tile), largest, height / highest)
  let tile = calc.min(..cells.chunks(count).map(row => row-tile(row, tile, room.width)))
  for row in found.chunks(count) {
    let spare = (room.width - row-width(row.map(each => each.picture.width), tile)) / row.len()
    let widths = row.map(each => if row.len() == 1 { room.width } else {
      let own = calc.max(each.picture.width * tile, narrowest)
      own + calc.max(0pt, calc.min(9 * em - own, spare))
    })
    let pictures = row.zip(widths).map(((each, width)) => {
      grid.cell(align: horizon, drawn(each.picture, tile, width, height: height))
    })
    let captions = row.map(each => captioned(each.caption))
    show: breaking.with(calc.min(..widths))
    block(width: 100%, spacing: gap, breakable: false, align(center, grid(
      columns: widths, column-gutter: gutter,
      row-gutter: if captions.any(each => each != none) { 0.6 * em } else { 0pt },
      ..pictures, ..captions,
    )))
  }
})

#let explaining = text.with(font: sans, size: 0.96 * em)
// These words are ours, and run from left to right in any book.
#let explained(body) = explaining(dir: ltr, {
  set enum(indent: 0pt)
  body
})

// A line down its side holds an example together.
#let indent = 0.9 * em
#let held = block.with(
  width: 100%, inset: (y: 0.2 * em, ..sided(indent, 0pt)), stroke: sided(0.75pt + accent, none),
)

// Where the first part is pictures `cells` wide and the rest need only `letters`, the two stand
// side by side. A short example stays on one page, and a long one breaks between its parts. One
// that `is-bare` of words needs no line.
#let example(
  parts, caption, cells: (), letters: 0, is-bare: false,
) = block(spacing: 1.2 * gap, layout(room => {
  let is-held = not is-bare or caption != none
  let inside = room.width - if is-held { indent } else { 0pt }
  // The last part is never alone on a page, unless the one before is too tall to go with it.
  let stacked(parts) = for (index, part) in parts.enumerate(start: 2) {
    let leads = index == parts.len() and measure(part, width: inside).height < tallest / 2
    block(width: 100%, spacing: em, sticky: leads, part)
  }
  let spare = inside - gutter - calc.max(letters, 29) * 0.5 * em
  let is-beside = cells != () and row-width(cells, paper.tile) <= spare
  let body = {
    if caption != none {
      block(below: em, sticky: true, explaining(weight: 600, fill: accent, caption.body))
    }
    if is-beside {
      let width = calc.min(spare, calc.max(0.3 * inside, row-width(cells, largest)))
      grid(
        columns: (width + 0.1pt, 1fr), column-gutter: gutter, align: horizon,
        parts.first(), stacked(parts.slice(1)),
      )
    } else { stacked(parts) }
  }
  let breakable = measure(body, width: inside).height > if is-beside { 1 } else { 0.8 } * tallest
  (if is-held { held } else { block })(body, width: 100%, breakable: breakable)
}))

// A hand, as `moments` with a `title`, a `picture` and a `body`, which for the deal is the moves.
// Words stand beside their picture where both have room. A page turns between moments.
#let record(moments, caption) = block(spacing: 1.2 * gap, layout(room => {
  let inside = room.width - indent
  let least = 11 * em
  let high(picture) = height-for(picture.height, 0.75 * paper.tile)
  let tile(picture) = calc.min(paper.tile, inside / picture.width, high(picture) / picture.height)
  let wide(picture) = tile(picture) * picture.width
  let is-narrow(each) = 0.8 * wide(each.picture) + gutter + least <= inside
  let widths = moments.filter(is-narrow).map(each => wide(each.picture))
  let left = calc.min(calc.max(0.4 * inside, ..widths), inside - gutter - least)
  let right = inside - gutter - left
  let moment(each) = {
    let shown(width, tile: tile(each.picture)) = align(center, {
      drawn(each.picture, tile, width, height: high(each.picture))
    })
    let words = explaining(each.title + each.body)
    let fits = is-narrow(each) and {
      let height = measure(words, width: right).height
      // The moves must not wrap for the sake of it.
      let most = if each == moments.first() { measure(words, width: inside).height } else { tallest }
      height <= calc.min(tallest, most + em)
    }
    if fits {
      block(breakable: false, grid(
        columns: (left, right), column-gutter: gutter, align: horizon, shown(left), words,
      ))
    } else {
      let height = measure(words, width: inside).height
      let is-brief = height < 0.3 * tallest
      // A little smaller, if two may then share a page.
      let snug = (tallest - if is-brief { height + 2 * em } else { 0pt }) / each.picture.height
      let tile = calc.min(tile(each.picture), calc.max(snug, 0.75 * paper.tile))
      block(width: 100%, breakable: not is-brief, {
        block(width: 100%, breakable: false, explaining(each.title) + shown(inside, tile: tile))
        explaining(each.body)
      })
    }
  }
  let rule = block(spacing: 0.8 * em, sticky: true, line(length: 100%, stroke: printable(0.5pt) + faint))
  let body = {
    if caption != none {
      block(below: em, sticky: true, explaining(weight: 600, fill: accent, caption.body))
    }
    moments.map(moment).join(rule)
  }
  held(body, breakable: measure(body, width: inside).height > tallest)
}))
