"""Turns values into Discord messages. In Discord's markdown, a line that begins with "-# " is small print."""
