"""Every screen, from fixed states with the longest names and the biggest numbers, in the language being spoken.

The names have no Latin letters, so that any which show are the bot's own. Half of each is escaped, which doubles it.
"""

from tests.ui.gallery.events import habit_screens, sprint_screens, tournament_screens
from tests.ui.gallery.games import game_screens, lobby_screens
from tests.ui.gallery.leagues import daily_screens, league_screens
from tests.ui.gallery.learning import coach_screens, lesson_screens, reference_screens, refusal_screens
from tests.ui.gallery.open_tables import open_table_screens
from tests.ui.gallery.pads import pad_screens
from tests.ui.gallery.settings import settings_screens
from tests.ui.gallery.times import time_screens

ROOMS = (lobby_screens, game_screens, coach_screens, lesson_screens, reference_screens, refusal_screens, time_screens)
ROOMS += (daily_screens, league_screens, settings_screens, tournament_screens, sprint_screens, habit_screens)
ROOMS += (open_table_screens, pad_screens)
