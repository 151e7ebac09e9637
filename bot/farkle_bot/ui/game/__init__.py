"""The messages of one game: its lobby, its board and its result."""
