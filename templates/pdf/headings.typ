// Headings, and the pointers between problems and solutions.

#import "design.typ": *
#import "prose.typ": wrong-mark

#let pointer-width = paper.pointer_width

// Pages are numbered as the file counts them, so no counter is needed. A pointer is always placed
// in room that is kept for it, so nothing moves when the number arrives.
#let pointer-text(each) = context {
  for found in query(each.target) {
    let words = each.words.replace("{page}", str(found.location().page()))
    clickable(found.location(), label-text(size: each.size, words))
  }
}
#let pointer(each) = block(width: pointer-width, height: 0.6 * em, spacing: 0.6 * em, {
  place(end + bottom, pointer-text(each))
})

// Each of `found` has a `target`, `words` with a `{page}` to fill, and whether it `is-wrong`.
#let pointers(found) = {
  found.map(pointer).join()
  if found.any(each => each.is-wrong) { block(above: 0.6 * em, wrong-mark) }
}

#let lone-pointer(each) = align(end, pointers((each,)))

// From here on, the running head names this `section`, or the chapter if that is empty.
#let head-mark(section, is-chapter: false) = {
  [#metadata((section: section, is-chapter: is-chapter))<head>]
}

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
  if title.facts != () { breaking(0.5 * area.width, facts(title.facts)) }
}

// Long titles take smaller type, and so do titles with a long word.
#let display-size(words, size) = {
  let length(words) = calc.max(1, words.clusters().len())
  let longest = calc.max(..words.split(" ").map(length))
  let fitting = calc.min(size, size * calc.sqrt(36 / length(words)), area.width / (0.58 * longest))
  calc.max(1.2 * em, fitting)
}

#let section(title, size, above, running-head) = {
  let fill = if title.depth <= 2 { accent } else { black }
  let restyled(body) = hook("section-title", (body, depth) => body)(body, title.depth)
  block(
    width: 100%, above: above, below: 0.85 * em, sticky: true,
    breakable: title.plain.len() > 300,
    {
      if running-head != none { head-mark(running-head) }
      with-pointers(title, text(size: size, fill: fill, titled(title, restyled: restyled)))
    },
  )
}
