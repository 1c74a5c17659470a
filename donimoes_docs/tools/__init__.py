"""The game master's tools. Each is imported only when a command or an example block needs it."""

# A tool's id names its example block, and this is the function that judges it.
TOOLS = {"dungeon": "dungeon.example:judge_block", "odds": "odds.example:judge_block"}
