// Each SVG on a white page of its own size.
#for (svg, width, height) in json(bytes(sys.inputs.pictures)) {
  let size = (width: width * 1pt, height: height * 1pt)
  page(..size, margin: 0pt, fill: white, place(image(bytes(svg), format: "svg", fit: "contain", ..size)))
}
