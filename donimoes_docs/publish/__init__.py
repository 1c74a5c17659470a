"""A checked book to a site, a PDF or plain markdown, and a picture to a PNG."""
