"""The answer to `/farkle verify`."""

from discord import ui

from farkle_bot.engine.dice import seed_hash
from farkle_bot.engine.phrases import Phrase
from farkle_bot.engine.record import Verified
from farkle_bot.model.match import Match
from farkle_bot.ui.language import say
from farkle_bot.ui.parts import GOLD, RED, card, divider
from farkle_bot.ui.text import board_link, dotted, game_number, lines

_METHOD = Phrase(
    "## 🔏 Provably fair dice\n"
    "1. Before the first roll the bot draws a secret **seed** and shows its **hash**. No other seed fits it.\n"
    "2. Discord gives that message an **id**, which the bot cannot choose.\n"
    "3. Every die follows from the seed and that id, by HMAC-SHA256.\n"
    "4. Once the game is over the seed is revealed, so anyone can work out every die again.\n"
    "-# Whoever hosts the bot could foresee the dice, but cannot alter one unnoticed. "
    "The lot for first player is drawn outside this proof."
)


def record_name(match: Match) -> str:
    return f"farkle-game-{match.id}.json"


def method_card(why_no_record: str, match: Match | None) -> ui.LayoutView:
    return card(sealed_dice(match) if match else say(_METHOD), divider(), why_no_record)


def sealed_dice(match: Match) -> str:
    """Return the method, and the hash of a game whose seed is still secret."""
    facts = lines(f"### {game_number(match.id)}", say("Seed hash `{hash}`", hash=seed_hash(match.dice.seed)))
    return lines(say(_METHOD), facts)


def record_card(match: Match, outcome: Verified | str) -> ui.LayoutView:
    """Return a game's proof. `outcome` is the bot's own check of the record, or the fault that the check found."""
    if isinstance(outcome, Verified):
        verdict = say("✅ The seed matches the hash, and gives all {n} dice thrown.", n=outcome.dice)
    else:
        verdict = say("❌ **This record does not check out.**") + f"\n```{outcome}```"
    may_be_hidden = match.location.is_private or match.location.was_crowded_out
    where = "" if may_be_hidden else say("[the message]({link})", link=board_link(match, match.dice.anchor))
    return card(
        say(_METHOD),
        divider(),
        lines(
            f"### {game_number(match.id)}",
            verdict,
            "-# " + say("Seed hash `{hash}`", hash=seed_hash(match.dice.seed)),
            "-# " + say("Seed `{seed}`", seed=match.dice.seed.hex()),
            "-# " + dotted(say("Message id `{id}`", id=str(match.dice.anchor)), where),
        ),
        ui.File(f"attachment://{record_name(match)}"),
        say("To check it yourself, download the record and run `farkle-bot verify {file}`.", file=record_name(match)),
        colour=GOLD if isinstance(outcome, Verified) else RED,
    )
