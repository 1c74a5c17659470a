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

#let pips = (
  (), (4,), (2, 6), (2, 4, 6), (0, 2, 6, 8), (0, 2, 4, 6, 8), (0, 1, 2, 6, 7, 8),
)

// Lying, with the centre of its first half at the origin.
#let tile(side, first, second, face, ink) = {
  let (half, inset) = (side / 2, side / 28)
  let body = (width: 2 * side - 2 * inset, height: side - 2 * inset, radius: side / 8)
  place(left + top, dx: inset - half, dy: inset - half, rect(..body, fill: face))
  let divider = line(angle: 90deg, length: 0.66 * side, stroke: (paint: ink, thickness: printable(side / 40)))
  place(left + top, dx: half, dy: -0.33 * side, divider)
  for (index, count) in (first, second).enumerate() {
    for spot in pips.at(count) {
      let (x, y) = (calc.rem(spot, 3) - 1, calc.quo(spot, 3) - 1)
      let (radius, step) = (0.083 * side, 0.245 * side)
      let (dx, dy) = (index * side + x * step - radius, y * step - radius)
      place(left + top, dx: dx, dy: dy, circle(radius: radius, fill: ink))
    }
  }
}

// Tiles in a herringbone, which rises from the foot of the back to the front's outer edge. They
// are a shade off the ground, but for one line of play whose ends match.
#let herringbone() = {
  let side = 51 * unit
  // The square of each tile's first half, and its faces.
  let line-of-play = (
    (-1, -1, 6, 6), (1, -2, 3, 6), (1, -3, 3, 5), (3, -4, 2, 5), (3, -5, 2, 4),
  )
  let (face, ink) = (rgb(accent.darken(17%)), accent)
  let turn = -24deg
  let origin = (paper.width - 6.75 * side, paper.height - 1.5 * side)
  for x in range(-20, 14) { for y in range(-12, 14) {
    let kind = calc.rem-euclid(x - y, 4)
    if kind not in (0, 3) { continue }
    let is-upright = kind == 3
    let (mx, my) = if is-upright { (x, y + 0.5) } else { (x + 0.5, y) }
    let on-page(x, y) = (
      origin.at(0) + side * (x * calc.cos(-turn) - y * calc.sin(-turn)),
      origin.at(1) + side * (x * calc.sin(-turn) + y * calc.cos(-turn)),
    )
    let (across, down) = on-page(mx, my)
    let crest = origin.last() - 0.9 * side - 0.21 * (across - origin.first())
    let played = line-of-play.find(each => each.slice(0, 2) == (x, y))
    let is-seen = calc.abs(across) < paper.width + 1.3 * side and down < paper.height + 1.3 * side
    if played != none or (is-seen and down > crest) {
      let (dx, dy) = on-page(x, y)
      let faces = (calc.rem-euclid(3 * x + 5 * y, 7), calc.rem-euclid(x * x + 2 * y + 1, 7))
      let drawn = if played == none { tile(side, ..faces, face, ink) } else {
        tile(side, ..played.slice(2), ivory, night)
      }
      let angle = -turn + if is-upright { 90deg } else { 0deg }
      place(left + top, dx: dx, dy: dy, rotate(angle, origin: top + left, box(drawn)))
    }
  } }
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

#let back() = {
  let space = wrap.space.last() * 1pt
  let inset = wrap.margin * 1pt
  let room = paper.height - margin - inset - space - 18pt
  let share = if wrap.back == none { 0 } else if settings.blurb == () { 0.75 } else { 0.42 }
  let words(size) = {
    set text(size: size)
    set par(leading: 0.62em, spacing: 1.25em)
    block(below: 1.4em, text(font: sans, weight: 700, size: 1.65em, curled(settings.title)))
    for each in settings.blurb { par(curled(each)) }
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
