"""The game master's tools. Each is imported only when a command or an example block needs it."""

# A tool's id, which also names its example block, and that block's judge.
TOOLS = {
    "dungeon": "dungeon.example:work",
    "odds": "odds.example:work",
}
