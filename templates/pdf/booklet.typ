// The pages of `book.pdf`, two to each side of a sheet, in order for folding down the middle.

#import "design.typ": described, paper

#show: described
#set page(width: 2 * paper.width, height: paper.height, margin: 0pt)

#let count = int(sys.inputs.pages)
#let padded = 4 * calc.ceil(count / 4)

#for low in range(1, calc.quo(padded, 2) + 1) {
  let high = padded + 1 - low
  let pair = if calc.odd(low) { (high, low) } else { (low, high) }
  page(for (side, number) in (start, end).zip(pair) {
    if number <= count { place(top + side, image("book.pdf", page: number, width: paper.width)) }
  })
}
