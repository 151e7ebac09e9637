"""Leaderboards and careers, all derived from the stored games."""
