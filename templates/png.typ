// One SVG on a white page of its own size.
#let (width, height) = (sys.inputs.width, sys.inputs.height).map(pixels => int(pixels) * 1pt)
#set page(width: width, height: height, margin: 0pt, fill: white)
#place(image(bytes(sys.inputs.svg), format: "svg", width: width, height: height, fit: "contain"))
