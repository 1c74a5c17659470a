#let style(body) = body
#let title-page(book) = [Logbuch: #book.title, #book.author]
#let front-cover(book) = text(fill: book.accent, font: book.heading-font, book.title)
#let chapter-title(body) = text(size: 24pt, body)
#let section-title(body, depth) = text(size: 18pt - depth * 1pt, body)
#let running-head(words) = emph(words)
#let page-number(number) = [Blatt #number]
