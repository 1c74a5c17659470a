"""`plugins: [donimoes]`: our blocks, drawn and checked in somebody else's MkDocs site."""
