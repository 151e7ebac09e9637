"""The only code that writes to Discord's channels: answers, live messages, notices and threads."""
