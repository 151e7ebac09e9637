"""Running the bot as a process: its lock, its logs, its start and stop, and its metrics."""
