"""`farkle-bot setup`, which takes a person from nothing to a bot in their server."""
