"""Play, in a browser or a terminal. `requests.py` answers a page, in Pyodide."""
