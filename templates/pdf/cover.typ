// A printer's cover: back, spine and front on one sheet. One colour runs across both folds, so
// that a fold which is a little out does not show.

#import "design.typ": *

// With no `wrap` in the settings, this is the front alone.
#let wrap = settings.at("wrap", default: (front: settings.cover, spine: 0, margin: 0))
#let (spine, bleed) = (wrap.spine * 1pt, paper.bleed)
#let margin = calc.max(wrap.margin * 1pt + 2pt, 0.095 * calc.min(paper.width, paper.height))
#let inner = (width: paper.width - 2 * margin, height: paper.height - 2 * margin)
// Lengths here are for a page six inches wide.
#let unit = calc.min(paper.width / 6, paper.height / 8) / 72

#let is-pale = luma(accent).components().first() > 58%
#let ivory = rgb("#fbf6e9")
#let night = rgb(accent.darken(68%))
#let lettering = if is-pale { night } else { ivory }
// What `cover.py` asks about afterwards.
#let fact(..named) = [#metadata(named.named())<fact>]

// `made` at the largest of these sizes that fits. If none does, the setting `key` is at fault.
#let fitted(key, made, sizes, height) = context {
  let fits(size) = measure(made(size), width: inner.width).height <= height
  let size = sizes.map(legible).find(fits)
  if size == none { fact(overflow: key) } else { made(size) }
}

// Where the pips of each number are, in a grid of three by three. A higher number is a numeral.
#let pips = (
  (), (4,), (2, 6), (2, 4, 6), (0, 2, 6, 8), (0, 2, 4, 6, 8), (0, 1, 2, 6, 7, 8),
  (0, 1, 2, 4, 6, 7, 8), (0, 1, 2, 3, 5, 6, 7, 8), range(9),
)

// A tile or a lone square, with the top left corner of its first square at the origin.
#let piece(side, faces, is-upright, ground, ink) = {
  let at(x, y, body) = {
    let (x, y) = if is-upright { (y, x) } else { (x, y) }
    place(left + top, dx: x, dy: y, body)
  }
  let inset = side / 28
  let size = (faces.len() * side - 2 * inset, side - 2 * inset)
  let (width, height) = if is-upright { size.rev() } else { size }
  at(inset, inset, rect(width: width, height: height, radius: side / 8, fill: ground))
  if faces.len() == 2 {
    let (angle, stroke) = (if is-upright { 0deg } else { 90deg }, printable(side / 40) + ink)
    at(side, 0.17 * side, line(angle: angle, length: 0.66 * side, stroke: stroke))
  }
  for (index, count) in faces.enumerate() {
    if count >= pips.len() {
      let numeral = text(font: sans, weight: 700, size: legible(0.55 * side), fill: ink, str(count))
      at(index * side, 0pt, box(width: side, height: side, align(center + horizon, numeral)))
    }
    for spot in pips.at(count, default: ()) {
      let (x, y) = (calc.rem(spot, 3), calc.quo(spot, 3)).map(n => (0.172 + 0.245 * n) * side)
      at(index * side + x, y, circle(radius: 0.083 * side, fill: ink))
    }
  }
}

// Tiles in a herringbone, which rises from the foot of the back to the front's outer edge. They
// are a shade off the ground, and have the numbers of the book's problems.
#let herringbone() = {
  let (side, turn) = (51 * unit, 24deg)
  let origin = (paper.width - 6.75 * side, paper.height - 1.5 * side)
  let on-page(x, y) = (
    origin.at(0) + side * (x * calc.cos(turn) - y * calc.sin(turn)),
    origin.at(1) + side * (x * calc.sin(turn) + y * calc.cos(turn)),
  )
  let count = 0
  for x in range(-20, 14) { for y in range(-12, 14) {
    let kind = calc.rem-euclid(x - y, 4)
    if kind not in (0, 3) { continue }
    let is-upright = kind == 3
    let (across, down) = if is-upright { on-page(x, y + 0.5) } else { on-page(x + 0.5, y) }
    let crest = origin.last() - 0.9 * side - 0.21 * (across - origin.first())
    let is-seen = calc.abs(across) < paper.width + 1.3 * side and down < paper.height + 1.3 * side
    if is-seen and down > crest {
      let faces = (count, count + 1).map(n => settings.faces.at(calc.rem(n, settings.faces.len())))
      let drawn = piece(side, faces, is-upright, rgb(accent.darken(17%)), accent)
      let (dx, dy) = on-page(x - 0.5, y - 0.5)
      place(left + top, dx: dx, dy: dy, rotate(turn, origin: top + left, box(drawn)))
      count += 2
    }
  } }
}

// One of the book's problems, in ivory, as large as fits under the title.
#let board() = {
  let reach(piece, is-down) = if piece.is_upright == is-down { piece.faces.len() } else { 1 }
  let across = calc.max(..settings.board.map(each => each.x + reach(each, false)))
  let down = calc.max(..settings.board.map(each => each.y + reach(each, true)))
  let side = calc.min(51 * unit, 290 * unit / across, 195 * unit / down)
  let layer(shift, ground, ink) = for each in settings.board {
    let drawn = piece(side, each.faces, each.is_upright, ground, ink)
    place(left + top, dx: each.x * side + shift, dy: each.y * side + shift, box(drawn))
  }
  rotate(-7deg, reflow: true, box(width: across * side, height: down * side, {
    layer(side / 14, night, night)
    layer(0pt, ivory, night)
  }))
}

#let titles(book) = context {
  let words = book.title.split(" ").map(word => {
    measure(text(font: sans, weight: 700, size: 100pt, word)).width
  })
  let largest = calc.min(62 * unit, 98pt * (inner.width / calc.max(1pt, ..words)))
  let made(size) = {
    let small = legible(calc.min(17 * unit, 0.6 * size))
    if book.author != "" {
      block(below: 1.5 * small, capitals(size: small, tracking: 0.1em, curled(book.author)))
    }
    set par(leading: 0.24em)
    block(text(font: sans, weight: 700, size: size, tracking: -0.012em, curled(book.title)))
    if book.subtitle != "" {
      set par(leading: 0.55em)
      block(above: 1.3 * small, text(style: "italic", size: small, curled(book.subtitle)))
    }
  }
  let sizes = range(14).map(step => calc.max(largest, 14pt) * calc.pow(0.9, step))
  fitted("title", made, sizes, inner.height - 250 * unit)
}

#let front = if wrap.front != none {
  let size = (paper.width + bleed, paper.height + 2 * bleed)
  let shown = image(wrap.front, width: size.first(), height: size.last(), fit: "cover")
  place(top + start, dy: -bleed, box(width: size.first(), height: size.last(), shown))
  fact(cover: size.map(each => each.pt()))
} else {
  if "front-cover" not in dictionary(theme) {
    let tiles = box(width: paper.width, height: paper.height, herringbone())
    place(top + left, scale(x: direction.sign() * 100%, tiles))
    place(bottom + end, pad(margin, board()))
  }
  place(top + start, pad(margin, block(..inner, hook("front-cover", titles)(about))))
}

// Black on white, at the standard's own size. With no ISBN the printer fills the space.
#let bars() = {
  set text(font: mono, size: 8.5pt, fill: black, dir: ltr)
  let (module, digits) = (0.33mm, wrap.barcode.digits)
  let first = (wrap.space.first() * 1pt - 91 * module) / 2
  let is-as-typed = settings.isbn.len() < 28 and settings.isbn.replace(regex("\\D"), "") == digits
  place(top + center, dy: 6pt, text(size: 7.5pt, if is-as-typed { settings.isbn } else { digits }))
  for (at, width) in wrap.barcode.bars {
    let is-guard = at < 3 or at > 91 or at in (46, 48)
    let bar = rect(width: width * module, height: if is-guard { 60pt } else { 55pt }, fill: black)
    place(top + left, dx: first + at * module, dy: 15pt, bar)
  }
  for (index, digit) in digits.clusters().enumerate() {
    let at = if index == 0 { -9 } else if index < 7 { 7 * index - 4 } else { 7 * index + 1 }
    let shown = box(width: 7 * module, align(center, digit))
    place(top + left, dx: first + at * module, dy: 72pt, shown)
  }
}
#let barcode() = box(
  width: wrap.space.first() * 1pt, height: wrap.space.last() * 1pt, fill: white,
  if wrap.barcode != none { bars() },
)

// A paragraph of the blurb, as `blurb.py` reads it.
#let blurb-paragraph(each) = {
  let styles = (em: emph, strong: strong, s: strike.with(stroke: 0.75pt), code: text.with(font: mono))
  let words = each.runs.map(run => {
    run.styles.fold(curled(run.text), (body, style) => styles.at(style)(body))
  }).join()
  if each.depth == 0 { return par[#words] }
  let columns = (each.depth * 1.4em, 1fr)
  block(spacing: 1em, grid(
    columns: columns, align(end, each.marker + h(0.5em, weak: false)), words,
  ))
}

#let back() = {
  let space = wrap.space.last() * 1pt
  let inset = wrap.margin * 1pt
  let room = paper.height - margin - inset - space - 18pt
  let share = if wrap.back == none { 0 } else if settings.blurb == () { 0.75 } else { 0.42 }
  let words(size) = {
    set text(size: size)
    set par(leading: 0.62em, spacing: 1.25em)
    block(below: 1.4em, text(font: sans, weight: 700, size: 1.65em, curled(settings.title)))
    for each in settings.blurb { blurb-paragraph(each) }
    if settings.blurb == () and settings.subtitle != "" { par(emph(curled(settings.subtitle))) }
  }
  place(top + start, pad(margin, block(width: inner.width, {
    let sizes = (13, 12, 11, 10, 9, 8).map(size => size * calc.max(unit, 0.9pt))
    fitted(if settings.blurb == () { "title" } else { "blurb" }, words, sizes, (1 - share) * room)
    if wrap.back != none {
      context {
        let (width, height) = measure(image(wrap.back))
        let ratio = calc.min(inner.width / width, (share * room - 20pt) / height)
        let size = (ratio * width, ratio * height)
        block(above: 20pt, width: 100%, align(center, image(wrap.back, width: size.first())))
        fact(back: size.map(each => each.pt()))
      }
    }
  })))
  place(bottom + end, pad(inset, barcode()))
}

// From the top down. The author's name gives way to a long title.
#let spine-text() = context {
  let made(size, ..names) = text(font: sans, size: size, top-edge: 0.75em, bottom-edge: -0.25em, {
    text(weight: 700, curled(settings.title))
    for name in names.pos() { h(2.2em) + curled(name) }
  })
  let largest = calc.min(wrap.spine_room * 1pt, 16pt)
  let sizes = range(9).map(step => largest - step * 1pt).filter(size => size >= paper.least_type)
  let named = if settings.author != "" { sizes.map(size => made(size, settings.author)) }
  let found = (named + sizes.map(made)).find(line => measure(line).width <= inner.height)
  if found != none {
    fact(spine: true)
    rotate(90deg, reflow: true, box(width: inner.height + 1pt, found))
  }
}

#show: described
#let width = if "wrap" in settings { 2 * paper.width + spine } else { paper.width }
#set page(width: width, height: paper.height, margin: 0pt, bleed: bleed, fill: accent)
#set text(font: serif, fallback: false, fill: lettering, hyphenate: false)
#show: breaking.with(inner.width)

#let side(body) = block(width: paper.width, height: paper.height, body)
#fact(ground: accent.to-hex())
#place(top + end, side(front))
#if "wrap" in settings {
  place(top + start, side(back()))
  place(center + horizon, spine-text())
}
