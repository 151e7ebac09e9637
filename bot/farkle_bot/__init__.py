"""Farkle for Discord."""
