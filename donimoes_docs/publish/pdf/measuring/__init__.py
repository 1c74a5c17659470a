"""How large things will be on the page, worked out before Typst sees them.

Typst lays a book out again for each thing that a template asks about it, so the choices are made
here. The figures are estimates. They only choose among layouts, and Typst still breaks every line
and page.
"""
