"""Runs the real bot, on a real SQLite file, inside a simulated Discord."""
