"""The pictures of the dice and the bars. `python -m farkle_bot.ui.emojis.draw` makes them again."""
