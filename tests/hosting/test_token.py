"""What people paste as a token, and how it is written into their `.env`."""

import pytest

from farkle_bot import bot_token
from farkle_bot.env_file import parse_env, with_variable

TOKEN = "NDAw.Gab-cd.e_f"


@pytest.mark.parametrize(
    "pasted",
    [
        f"  {TOKEN}\u200b\r\n",
        f"\ufeff{TOKEN}",
        f"Bot {TOKEN}",
        f'"bot {TOKEN}"',
        f"“{TOKEN}”",
        f"<{TOKEN}>",
        f"DISCORD_TOKEN={TOKEN}",
        f"export discord_token = 'Bot {TOKEN}'  # mine",
        f'set "DISCORD_TOKEN={TOKEN}"',
        f'$env:DISCORD_TOKEN="{TOKEN}"',
        f"{TOKEN[:6]} {TOKEN[6:]}",
        TOKEN * 2,
    ],
)
def test_the_token_is_found_in_what_was_pasted(pasted):
    assert bot_token.tidy(pasted) == TOKEN
    assert bot_token.fault(TOKEN) is None


@pytest.mark.parametrize(
    ("pasted", "words"),
    [
        ("400000000000000001", "Application ID"),
        ("0f" * 32, "Public Key"),
        ("aB3-_xYz" * 4, "Client Secret"),
        ("", "Nothing was pasted"),
        ("\x16", "right mouse button"),
        ("NDAw.Gab", "not a whole token"),
        ("tö.k.en", "not a whole token"),
    ],
)
def test_what_is_no_token_is_named(pasted, words):
    assert words in bot_token.fault(bot_token.tidy(pasted))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("# Mine\r\nA=1", "# Mine\r\nA=1\r\nDISCORD_TOKEN=new\r\n"),
        ("A=1\nDISCORD_TOKEN=\r\n\nB=C:\\new\n", "A=1\nDISCORD_TOKEN=new\r\n\nB=C:\\new\n"),
        ("export discord_token = 'old'  # why\n", "export DISCORD_TOKEN=new  # why\n"),
        ('set "DISCORD_TOKEN=old"\n', "DISCORD_TOKEN=new\n"),
        ("DISCORD_TOKEN=a\nDISCORD_TOKEN=b\n", "DISCORD_TOKEN=new\nDISCORD_TOKEN=new\n"),
        ("# DISCORD_TOKEN=a\nOLD_DISCORD_TOKEN=b\n", "# DISCORD_TOKEN=a\nOLD_DISCORD_TOKEN=b\nDISCORD_TOKEN=new\n"),
        ('A="1\nDISCORD_TOKEN=x"\n', 'A="1\nDISCORD_TOKEN=x"\nDISCORD_TOKEN=new\n'),
    ],
)
def test_only_the_tokens_line_changes(before, after):
    assert with_variable(before, "DISCORD_TOKEN", "new") == after
    assert parse_env(after)["DISCORD_TOKEN"] == "new"
