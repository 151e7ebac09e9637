"""Each seat's colour, which its bar, its line in a chart and the edge of the board share."""

from typing import NamedTuple


class SeatColour(NamedTuple):
    name: str
    square_emoji: str
    rgb: str

    @property
    def number(self) -> int:
        return int(self.rgb.removeprefix("#"), 16)


SEAT_COLOURS = (
    SeatColour("red", "🟥", "#E5484D"),
    SeatColour("blue", "🟦", "#3E8BFF"),
    SeatColour("green", "🟩", "#30A46C"),
    SeatColour("yellow", "🟨", "#F5B82E"),
    SeatColour("purple", "🟪", "#9B7BF2"),
    SeatColour("orange", "🟧", "#F7802B"),
    SeatColour("brown", "🟫", "#A56A43"),
    SeatColour("silver", "⬜", "#AEB4C0"),
)
