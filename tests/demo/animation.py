"""The README's animation of one good turn, which `tests.demo.pictures` makes."""

from PIL import Image

SCALE = 1.5
PRESS_MS = 550


async def one_good_turn(tour):
    """Gives each moment's length in milliseconds, and the label of the button that is pressed next."""
    fox, owl, otter = tour.demo.players
    tour.board = await tour.slash(fox, "start", target="5000")
    for player in (owl, otter):
        await tour.press(player, "join")
    await tour.press(fox, "start")
    table = await tour.demo.bot.services.tables.find(tour.demo.channel.id)
    await table.apply(lambda match: match.with_seating(marks=()))  # Nobody is a newcomer, so there are no tips.
    await tour.bank(fox, "111234 111")
    await tour.bank(owl, "111155 111155", "555234 555")
    await tour.bank(otter, "224466 224466")
    await tour.bank(fox, "444236")
    await tour.bank(owl, "222346")
    await tour.roll(otter, "555234", "555")
    await tour.roll(otter, "346")
    yield 2_400, "Roll 6"
    await tour.roll(fox, "234446")
    yield 2_000, "Keep"
    await tour.keep(fox, "444", "115")
    yield 2_400, "Keep all"
    await tour.keep(fox, "115", "223366")
    yield 3_000, "Bank"
    await tour.press(fox, "bank")
    yield 3_500, None


async def take_frames(tour, tab):
    frames = []
    async for length, label in one_good_turn(tour):
        await tab.catch_up(tour.demo)
        frames.append((await tab.newest_card_picture(), length))
        if label:
            await tab.button(label).evaluate("button => button.style.boxShadow = 'inset 0 0 0 3px white'")
            frames.append((await tab.newest_card_picture(), PRESS_MS))
            await tab.button(label).evaluate("button => button.style.boxShadow = ''")
    return frames


def save(frames, path):
    """Every frame stands on the foot of the picture, as a board does in a chat."""
    width, height = (max(frame.size[axis] for frame, _ in frames) for axis in (0, 1))
    pages = []
    for frame, _ in frames:
        pages.append(page := Image.new("RGB", (width, height), frame.getpixel((0, 0))))
        page.paste(frame, (0, height - frame.height))
    pages[0].save(path, save_all=True, append_images=pages[1:], duration=[ms for _, ms in frames], loop=0)
