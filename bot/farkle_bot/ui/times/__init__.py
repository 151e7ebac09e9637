"""Reads a time as people type it, and asks where it cannot be sure.

`tokens` looks the words up in `vocabulary`, `grammar` finds each way to account for all of them, and `reading` puts
those on the calendar. `question` and `suggestions` show the result.
"""
