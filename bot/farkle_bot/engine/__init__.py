"""The rules of Farkle: pure, and built on the standard library alone."""
