"""The real bot in a simulated Discord server, shown in the browser. Needs the `demo` extra."""
