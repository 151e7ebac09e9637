import logging

from farkle_bot.hosting.logs import RedactingFormatter


def test_no_token_survives_in_a_message_or_a_traceback():
    error = OSError("POST https://host/api/v10/interactions/12/aW50ZXJhY3Rpb246-_x/callback with Bot my.bot.token")
    arguments = ("/webhooks/34/aW50ZXJhY3Rpb246/messages/@original",)
    record = logging.LogRecord("any", logging.ERROR, "", 0, "PATCH %s failed", arguments, (OSError, error, None))
    text = RedactingFormatter("my.bot.token").format(record)
    assert "PATCH /webhooks/34/<token>/messages/@original failed" in text
    assert text.endswith("/interactions/12/<token>/callback with Bot <token>")
