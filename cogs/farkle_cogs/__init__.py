"""Slash commands and buttons: they read the interaction, call a table or a query, and answer."""
