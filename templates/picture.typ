// One SVG on a clear page of its own size.
#set document(date: none)
#let (svg, width, height) = json(bytes(sys.inputs.picture))
#let size = (width: width * 1pt, height: height * 1pt)
#page(..size, margin: 0pt, fill: none, place(image(bytes(svg), format: "svg", fit: "contain", ..size)))
