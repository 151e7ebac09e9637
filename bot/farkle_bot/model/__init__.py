"""Frozen values, and the pure functions that lead from one to the next."""
