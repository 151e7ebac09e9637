"""The canvas that the charts share. It has its own background, so that it looks the same in light and dark themes.

Pillow's font lacks most scripts, so words stay in the message. Only the worker draws, and so loads Pillow.
"""

import io

BACKGROUND, GRID, INK = "#1E1F22", "#4E5058", "#DBDEE1"


class Canvas:
    """A picture that is drawn at twice its final size and then reduced, which smooths its lines."""

    def __init__(self, width: int, height: int, text_size: int) -> None:
        from PIL import Image, ImageDraw, ImageFont

        self._image = Image.new("RGB", (width, height), BACKGROUND)
        self.pen = ImageDraw.Draw(self._image)
        self.font = ImageFont.load_default(text_size)

    def label(self, at: tuple[float, float], text: str, anchor: str = "mm") -> None:
        self.pen.text(at, text, INK, self.font, anchor)

    def png(self) -> bytes:
        self._image.reduce(2).save(saved := io.BytesIO(), "PNG")
        return saved.getvalue()


def round_step(at_least: float) -> int:
    """Return the smallest of 1, 2, 5, 10, 20 and so on that is big enough."""
    return next(step for power in range(9) for digit in (1, 2, 5) if (step := digit * int(10**power)) >= at_least)
