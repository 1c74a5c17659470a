// The pages of a chapter, and the contents that list them.

#import "design.typ": *
#import "headings.typ": display-size, head-mark, titled, with-pointers

#let outer-side() = if calc.odd(here().page()) { end } else { start }

// Cut to one line.
#let running(words) = {
  let letters = words.clusters()
  let shown(count) = capitals(size: legible(0.9 * em), fill: muted, {
    curled(letters.slice(0, count).join() + if count < letters.len() { "…" } else { "" })
  })
  let count = calc.min(letters.len(), 100)
  while count > 1 and measure(shown(count)).width > area.width { count = calc.quo(count * 9, 10) }
  shown(count)
}

// Whether this page only lies between one chapter's end and the right-hand page of the next.
#let is-blank() = settings.recto and not is-handout and {
  let pages(label) = query(label).map(each => each.location().page())
  (0, ..pages(<chapter-end>)).zip(pages(<chapter>)).any(((ended, begun)) => {
    0 < ended and ended < here().page() and here().page() < begun
  })
}

// A page that starts with a chapter's title has none. The book's title is on the left-hand page and
// the chapter's on the right, but a section of solutions has both.
#let running-head() = context {
  let begun = query(selector(<head>).before(here())).at(-1, default: none)
  if begun == none or is-blank() { return }
  let next = query(selector(<head>).after(here())).at(0, default: none)
  if next != none and next.location().page() == here().page() {
    if next.location().position().y < paper.top + em {
      if next.value.is-chapter { return }
      begun = next
    }
  }
  let side = outer-side()
  let words = if begun.value.section != "" { begun.value.section } else if side == end {
    query(selector(<chapter>).before(here())).last().value
  } else { settings.title }
  align(side, hook("running-head", running)(words))
}

#let page-number(number) = text(font: sans, size: 0.9 * em, weight: 600, fill: muted, str(number))

#let folio() = context if not is-blank() and not (is-handout and counter(page).final() == (1,)) {
  align(outer-side(), hook("page-number", page-number)(here().page()))
}

// `over` has the headings before this one that have no text of their own, and then its part, which
// is a heading on the part's first chapter and only words on the others.
#let chapter(title, over, body) = {
  block(
    width: 100%, above: 0pt, below: 1.7 * em, inset: (bottom: 0.9 * em),
    stroke: (bottom: 1.2pt + accent), sticky: true,
    {
      [#metadata(title.plain)<chapter>] + head-mark("", is-chapter: true)
      for each in over {
        let words = if type(each) == str { breaking(0.5 * area.width, each) } else { titled(each) }
        block(below: 0.9 * em, capitals(size: 1.1 * em, weight: 700, fill: accent, words))
      }
      let words = titled(title, restyled: hook("chapter-title", body => body))
      with-pointers(title, text(size: display-size(title.plain, paper.title), words))
    },
  )
  body
  if settings.recto [#metadata(none)<chapter-end>]
}

// An entry has a `title` and a `target`, and may start a `part`.
#let contents-entry(entry, spacing) = {
  if entry.part != none {
    block(above: 1.6 * spacing, below: 0.8 * em, sticky: true, {
      capitals(size: 1.05 * em, weight: 700, fill: accent, entry.part)
    })
  }
  let above = if entry.is-apart and entry.part == none { 1.75 * spacing } else { spacing }
  let indent = if entry.is-section { 1.2 * em } else { 0pt }
  block(above: above, inset: sided(indent, 0pt), breakable: entry.description.len() > 600, {
    let leader = text(fill: muted, repeat(".", gap: 0.25em))
    let dots = box(width: 1fr, inset: sided(0.4em, 0pt), leader)
    text(font: sans, size: 1.08 * em, weight: 600, context {
      let found = query(entry.target).at(0, default: none)
      // The first pass only keeps room for the number.
      if found == none { return curled(entry.title) + box(width: 2.7em) }
      let number = str(found.location().page())
      clickable(found.location(), curled(entry.title) + dots + box(width: 1.9em, align(end, number)))
    })
    if entry.description != "" {
      set par(leading: 0.55em)
      block(above: 0.52 * spacing, inset: sided(0pt, 2.5 * em), {
        text(size: legible(0.9 * em), fill: muted, curled(entry.description))
      })
    }
    if entry.facts != "" {
      block(above: 0.52 * spacing, inset: sided(0pt, 2.5 * em), label-text(entry.facts))
    }
  })
}

#let contents(entries, spacing) = breaking(0.5 * area.width, {
  for entry in entries { contents-entry(entry, spacing) }
})

// The page where a line's `words` are explained is in bold. Its `targets` start with that place.
#let index-line(line) = context {
  let places = line.targets.map(query).filter(each => each != ()).map(each => each.first().location())
  let numbers = places.dedup(key: each => each.page()).sorted(key: each => each.page()).map(each => {
    clickable(each, text(weight: if each == places.first() { 700 } else { 400 }, str(each.page())))
  })
  par(hanging-indent: em, spacing: 0.65 * em, line.words + h(0.7 * em) + text(font: sans, numbers.join(", ")))
}

#let index(lines, count) = columns(count, {
  show: breaking.with(0.5 * area.width)
  for (before, line) in (none, ..lines).zip(lines) {
    if before == none or before.letter != line.letter {
      block(above: gap, below: 0.7 * em, sticky: true, text(font: sans, weight: 700, fill: accent, line.letter))
    }
    index-line(line)
  }
})
