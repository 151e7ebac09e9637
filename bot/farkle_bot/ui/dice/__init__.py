"""The pictures of the dice. `python -m farkle_bot.ui.dice.draw` makes them again."""
