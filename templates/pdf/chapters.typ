// The pages of a chapter, and the contents that list them.

#import "design.typ": *
#import "headings.typ": display-size, titled, with-pointers
#import "pictures.typ": needing
#import "prose.typ": reaching

#let outer-side() = if calc.odd(here().page()) { end } else { start }

// Cut to one line.
#let running(words) = context {
  let letters = words.clusters()
  let shown(count) = capitals(size: 0.9 * em, fill: muted, {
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

// A page that starts with a chapter's title has none.
#let running-head() = context {
  let begun = query(selector(<chapter>).before(here()))
  let next = query(selector(<chapter>).after(here())).at(0, default: none)
  let opens(place) = place.page() == here().page() and place.position().y < paper.top + em
  if begun != () and (next == none or not opens(next.location())) and not is-blank() {
    let side = outer-side()
    let words = if side == end { begun.last().value } else { settings.title }
    align(side, hook("running-head", running)(words))
  }
}

#let page-number(number) = text(font: sans, size: 0.9 * em, weight: 600, fill: muted, str(number))

#let folio() = context if not is-blank() and not (is-handout and counter(page).final() == (1,)) {
  align(outer-side(), hook("page-number", page-number)(here().page()))
}

// About eight lines. A page with no more than this on it looks like a mistake.
#let stub = 11 * em

// `part` is a heading on a part's first chapter, and only words on the others. `over` has the
// headings before this one that have no text of their own. A chapter that
// `may-follow` shares its page with the last lines of the one before, if they are only a stub.
#let chapter(title, part, body, over: (), may-follow: false, is-key: false) = {
  // A handout's chapters run on, but its solutions stay off the page of its problems.
  if is-handout {
    if is-key { pagebreak(weak: true) } else { v(2.5 * em, weak: true) }
  } else if settings.recto {
    pagebreak(weak: true, to: "odd")
  } else if may-follow { needing(area.height - stub - 4 * em, above: 4 * em) } else {
    pagebreak(weak: true)
  }
  block(
    width: 100%, above: 0pt, below: 1.7 * em, inset: (bottom: 0.9 * em),
    stroke: (bottom: 1.2pt + accent), sticky: true,
    {
      [#metadata(title.plain)<chapter>]
      for each in (..over, part).filter(each => each != none) {
        let words = if type(each) == str { each } else { titled(each) }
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
    let number = box(width: 1.9em, align(end, context str(locate(entry.target).page())))
    let line = curled(entry.title) + dots + number
    reaching(entry.target, text(font: sans, size: 1.08 * em, weight: 600, line))
    if entry.description != "" {
      set par(leading: 0.55em)
      block(above: 0.52 * spacing, inset: sided(0pt, 2.5 * em), {
        text(size: 0.9 * em, fill: muted, curled(entry.description))
      })
    }
    if entry.facts != "" {
      block(above: 0.52 * spacing, inset: sided(0pt, 2.5 * em), label-text(entry.facts))
    }
  })
}

// Contents that have pages of their own close up, if that saves one. Among text they are close.
#let contents(entries, is-front: false) = context {
  let listed(spacing) = entries.map(entry => contents-entry(entry, spacing * em)).join()
  // Each turn of the page wastes about an entry.
  let pages(spacing) = {
    let height = measure(listed(spacing), width: area.width).height + paper.title + 2.6 * em
    calc.ceil((height - 4 * em) / (area.height - 4 * em))
  }
  listed(if is-front { (1.25, 1.1, 0.95).sorted(key: pages).first() } else { 1.05 })
}

// The page where a line's `words` are explained is in bold. Its `targets` start with that place.
#let index-line(line) = context {
  let places = line.targets.map(query).filter(each => each != ()).map(each => each.first().location())
  let numbers = places.dedup(key: each => each.page()).sorted(key: each => each.page()).map(each => {
    link(each, text(weight: if each == places.first() { 700 } else { 400 }, str(each.page())))
  })
  par(hanging-indent: em, spacing: 0.65 * em, line.words + h(0.7 * em) + text(font: sans, numbers.join(", ")))
}

// A short index is set in one column, since Typst fills the first before it starts the second.
#let index(lines) = columns(if lines.len() > 24 and paper.columns > 2 { 2 } else { 1 }, {
  for (before, line) in (none, ..lines).zip(lines) {
    if before == none or before.letter != line.letter {
      block(above: gap, below: 0.7 * em, sticky: true, text(font: sans, weight: 700, fill: accent, line.letter))
    }
    index-line(line)
  }
})
