"""The studio: an editor for a chapter, whose requests are answered on a server or in Pyodide."""
