"""The rules of Farkle: pure and immutable. The caller supplies the dice.

The six names in this example, and what they return, are the Python interface that every release keeps.

>>> from farkle_bot.engine.game import legal_moves, new_game
>>> from farkle_bot.engine.moves import Bank, Roll
>>> from farkle_bot.engine.rules import Rules
>>> from farkle_bot.engine.turns import apply
>>> game = new_game(Rules(target=1_000), computers=[False, False])
>>> game, _ = apply(game, Roll(), dice=(1, 1, 1, 2, 3, 4))
>>> Bank(keep=(1, 1, 1)) in legal_moves(game)
True
>>> game, _ = apply(game, Bank(keep=(1, 1, 1)))
>>> game, events = apply(game, Roll(), dice=(2, 2, 3, 3, 4, 6))  # The last chance is a farkle.
>>> game.winners, [seat.score for seat in game.seats]
((0,), [1000, 0])
"""
