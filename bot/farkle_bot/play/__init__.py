"""Games in progress: one move at a time, saved before it is shown. Knows nothing of Discord."""
