// Headings, and the pointers between problems and solutions.

#import "design.typ": *
#import "prose.typ": wrong-mark

#let pointer-width = 6.3 * em

// Pages are numbered as the file counts them, so no counter is needed. A pointer has a box of its
// own, so nothing moves when the number arrives. It stays empty while a gallery is yet to be set.
#let pointer(each) = block(width: pointer-width, height: 0.6 * em, spacing: 0.6 * em, context {
  if query(<unset>) != () { return }
  let place = locate(each.target)
  let words = each.words.replace("{page}", str(place.page()))
  // Another language's words may be longer, and are then set smaller.
  let fit = calc.min(1, 0.99 * pointer-width / calc.max(1pt, measure(label-text(words)).width))
  align(end + bottom, link(place, label-text(text(size: fit * 1em, words))))
})

// Each of `found` has a `target`, `words` with a `{page}` to fill, and whether it `is-wrong`.
#let pointers(found) = {
  found.map(pointer).join()
  if found.any(each => each.is-wrong) { block(above: 0.6 * em, wrong-mark) }
}

#let lone-pointers(found) = align(end, pointers(found))

// The bookmark takes the `plain` words, so a footnote in `body` is printed once and only here.
#let titled(title, restyled: body => body) = {
  show heading: _ => restyled(title.body)
  [#heading(level: title.level, title.plain)#title.name]
}

// Each has a label and a value.
#let facts(found) = block(above: 0.95 * em, found.map(((label, value)) => {
  capitals(size: 0.95 * em, fill: muted, label) + h(0.45 * em) + text(font: sans, value)
}).join(h(0.8 * em) + pdf.artifact(text(fill: faint, "|")) + h(0.8 * em)))

#let with-pointers(title, body) = {
  set align(center) if title.is-centred
  if title.pointers == () { body } else {
    grid(
      columns: (1fr, auto), column-gutter: 0.5 * em, align: (start + bottom, end + bottom),
      body, pointers(title.pointers),
    )
  }
  if title.facts != () { facts(title.facts) }
}

// Long titles take smaller type, and so do titles with a long word.
#let display-size(words, size) = {
  let length(words) = calc.max(1, words.clusters().len())
  let longest = calc.max(..words.split(" ").map(length))
  let fitting = calc.min(size, size * calc.sqrt(36 / length(words)), area.width / (0.58 * longest))
  calc.max(1.2 * em, fitting)
}

#let section(title) = {
  let (size, fill, above) = if title.depth <= 2 { (1.36, accent, 1.9) } else if title.depth == 3 {
    (1.14, black, 1.6)
  } else { (1, black, 1.4) }
  let restyled(body) = hook("section-title", (body, depth) => body)(body, title.depth)
  block(
    width: 100%, above: above * em, below: 0.85 * em, sticky: true,
    breakable: title.plain.len() > 300,
    with-pointers(title, text(size: size * em, fill: fill, titled(title, restyled: restyled))),
  )
}
