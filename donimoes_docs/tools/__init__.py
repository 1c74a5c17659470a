"""The game master's tools. Each is imported only when a command or an example block needs it."""

# A tool's id names both its package and its example block.
TOOLS = ("dungeon", "odds")
