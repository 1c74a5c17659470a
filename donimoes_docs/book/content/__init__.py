"""Elements as the book's nodes: blocks, running text, fences and links."""
