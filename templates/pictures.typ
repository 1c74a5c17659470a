// Each SVG on a page of its own size. Such a page is white in a PNG, and clear in a PDF.
#set document(date: none)
#for (svg, width, height) in json(bytes(sys.inputs.pictures)) {
  let size = (width: width * 1pt, height: height * 1pt)
  page(..size, margin: 0pt, place(image(bytes(svg), format: "svg", fit: "contain", ..size)))
}
