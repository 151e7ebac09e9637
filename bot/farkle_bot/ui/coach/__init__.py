"""Hints, reviews and the dice proof."""
