"""Draws the emojis and the icon. The pictures ship with the package, so the bot never loads Pillow for them."""

from pathlib import Path

from PIL import Image, ImageDraw

from farkle_bot.ui.colours import SeatColour
from farkle_bot.ui.faces import BARS, BLOCKS, DICE, ICON, Finish

SIZE = 128
_SCALE = 8  # A picture is drawn this many times too big and then reduced, which smooths its edges.
_PIPS = {
    1: [(0, 0)],
    2: [(1, -1), (-1, 1)],
    3: [(1, -1), (0, 0), (-1, 1)],
    4: [(x, y) for x in (-1, 1) for y in (-1, 1)],
    5: [(0, 0), *((x, y) for x in (-1, 1) for y in (-1, 1))],
    6: [(x, y) for x in (-1, 1) for y in (-1, 0, 1)],
}
# Squares from the outside in, as (inset, colour), and then the pips' colour. Each finish has an edge that shows
# on a light and on a dark theme, and a die set aside is light on dark, so that it differs by more than hue.
_PAINTS = {
    Finish.PLAIN: ([(6, "#8b909c"), (10, "#fbfaf5")], "#1e2128"),
    Finish.SCORING: ([(0, "#c98500"), (3, "#ffc21f"), (15, "#fffdf2")], "#1e2128"),
    Finish.ASIDE: ([(2, "#b4f5cf"), (9, "#0a4a2b")], "#ffffff"),
    Finish.FARKLE: ([(6, "#d92d35")], "#ffffff"),
}
_TRACK = "#80848e55"  # It is translucent, so that it is faint on a light and on a dark theme.
_BLOCK_GAP, _BLOCK_TOP = 3, 26
_ICON_SIZE = 512
_FELT = "#14683f"


def draw_die(face: int, finish: Finish, size: int = SIZE) -> Image.Image:
    """Draw a die whose pips are large and far apart, because Discord shows an emoji about 20 pixels wide."""
    squares, ink = _PAINTS[finish]
    image = Image.new("RGBA", (SIZE * _SCALE, SIZE * _SCALE))
    pen = ImageDraw.Draw(image)
    for inset, colour in squares:
        near, far = inset * _SCALE, (SIZE - inset) * _SCALE - 1
        pen.rounded_rectangle((near, near, far, far), radius=(30 - inset) * _SCALE, fill=colour)
    radius = 17 if face == 1 else 11
    for x, y in _PIPS[face]:
        pen.circle(((SIZE / 2 + 27 * x) * _SCALE, (SIZE / 2 + 28 * y) * _SCALE), radius * _SCALE, fill=ink)
    return image.reduce(SIZE * _SCALE // size)


def draw_bar(colour: SeatColour, filled: int) -> Image.Image:
    """Draw blocks with gaps between them, so that a bar looks whole however far apart a phone sets its emojis."""
    width = SIZE / BLOCKS
    image = Image.new("RGBA", (SIZE * _SCALE, SIZE * _SCALE))
    for block in range(BLOCKS):
        box = (block * width + _BLOCK_GAP, _BLOCK_TOP, (block + 1) * width - _BLOCK_GAP, SIZE - _BLOCK_TOP)
        fill = colour.rgb if block < filled else _TRACK
        ImageDraw.Draw(image).rounded_rectangle([edge * _SCALE for edge in box], radius=10 * _SCALE, fill=fill)
    return image.reduce(_SCALE)


def draw_icon() -> Image.Image:
    """Draw the two dice that score alone. They stay clear of the corners, which Discord crops to a circle."""
    image = Image.new("RGB", (2 * _ICON_SIZE, 2 * _ICON_SIZE), _FELT)
    for face, finish, angle, (x, y) in ((1, Finish.PLAIN, 16, (360, 380)), (5, Finish.SCORING, -12, (650, 635))):
        die = draw_die(face, finish, _ICON_SIZE).resize((420, 420)).rotate(angle, Image.Resampling.BICUBIC, expand=True)
        image.paste(die, (x - die.width // 2, y - die.height // 2), die)
    return image.reduce(2)


if __name__ == "__main__":
    drawn = {name: draw_die(*die) for name, die in DICE.items()} | {name: draw_bar(*bar) for name, bar in BARS.items()}
    drawn[ICON] = draw_icon()
    for name, image in drawn.items():
        image.save(Path(__file__).with_name(f"{name}.png"), optimize=True)
