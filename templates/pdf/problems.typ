// Grids of problems and pictured solutions, and lists of written solutions.

#import "design.typ": *
#import "headings.typ": pointer, pointer-text, pointer-width, titled
#import "prose.typ": anchor, wrong-mark

#let gutter = 1.5 * em
#let thin = printable(0.5pt) + faint
#let card-text = text.with(font: sans, size: legible(0.88 * em))

// Pointers go, if `is-stacked`, under the line. `words` stand above the board.
#let card-top(title, is-stacked, words, words-height: auto) = {
  block(width: 100%, inset: (bottom: 0.42 * em), below: 0.7 * em, stroke: (bottom: thin), {
    titled(title)
    if not is-stacked { for each in title.pointers { place(end + bottom, pointer-text(each)) } }
  })
  if is-stacked { align(end, title.pointers.map(pointer).join()) }
  if title.pointers.any(each => each.is-wrong) { block(spacing: 0.7 * em, wrong-mark) }
  if words != [] or words-height != auto {
    block(width: 100%, height: words-height, above: 0.7 * em, card-text(words))
  }
}

// The names of the tiles to find. They are one paragraph, since a grid costs Typst far more.
#let tick-list(rows, size) = align(center, block(
  above: 0.5 * em, inset: 0.5 * size, radius: 0.4 * size, stroke: thin,
  {
    set text(font: sans, size: size, spacing: 0.9em, number-width: "tabular", dir: ltr)
    set par(leading: 0.7em)
    align(left, rows.join("\n"))
  },
))

#let card-foot(caption, ticks, words, pointers) = {
  align(center, caption)
  ticks
  if words != [] { block(above: 0.7 * em, card-text(words)) }
  for each in pointers { block(width: 100%, above: 0.7 * em, align(end, pointer(each))) }
}

// A hairline parts the boards, which may be only a cell apart. A grid would set each card twice.
// Unless the words above the boards are known to be level, they all take the most room.
// In a row of a fixed `height`, some of the `spare` room goes above the boards.
#let card-row(cards, width, board-height, above, is-stacked, is-level, height: auto, spare: 0pt) = {
  let hairline = line(angle: 90deg, length: board-height, stroke: thin)
  let row(words-height) = stack(dir: direction, spacing: gutter, ..{
    for (index, (title, words, board, foot)) in cards.enumerate() {
      let card = {
        card-top(title, is-stacked, words, words-height: words-height)
        block(width: 100%, above: 0.9 * em + calc.min(0.4 * spare, 2 * em), {
          if index > 0 { place(start, dx: -direction.sign() * gutter / 2, hairline) }
          align(center, board)
        })
        foot
      }
      (block(width: width, card),)
    }
  })
  block(above: above, below: 1.7 * em, height: height, breakable: false, if is-level { row(auto) } else {
    context row(calc.max(..cards.map(card => measure(card-text(card.at(1)), width: width).height)))
  })
}

// One that `is-headed` has a line of its own for its label and the way `back` to its problem.
// The pointer is outside the blocks, so that Typst need not set them again when it gets its number.
#let answer(name, label, back, body, faults, is-headed: false, is-brief: true, is-wrong: false) = {
  let title = anchor(name) + text(font: sans, weight: 700, label)
  let after = pointer-width + 0.3 * em
  block(width: 100%, spacing: 0.6 * em, height: printable(0.4pt), fill: faint, sticky: true)
  let pointer = if back != none { pointer-text(back) }
  if is-headed {
    block(above: 0.6 * em, below: 0.65 * em, inset: sided(0pt, after), sticky: true, {
      if label.len() < 12 { title } else { breaking(0.5 * area.width, title) }
    })
    place(end, dy: -0.65 * em - 0.66em, pointer)
  } else {
    place(end, dx: direction.sign() * (1.4 * em - area.width), title) + place(end, pointer)
  }
  block(
    width: 100%, spacing: 0.6 * em, breakable: not is-brief,
    inset: if is-headed { 0pt } else { sided(2.1 * em, after) },
    {
      body
      if is-wrong { block(above: 0.8em, sticky: faults != [], wrong-mark) }
      if faults != [] { block(above: 0.6em, faults) }
    },
  )
}

#let answers(body) = {
  set text(size: legible(calc.min(em, 10pt)))
  // Moves stay as they were typed.
  show par: set text(hyphenate: false)
  show smartquote: it => if it.double { "\"" } else { "'" }
  body
}
