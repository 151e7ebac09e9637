"""The words of a typed time, apart from the weekdays and months that Babel has and the units in `engine.vocabulary`.

Each entry has a string for each language, in the order English, German, Spanish, French, Polish, Portuguese, Russian.
Commas separate its phrases. Case, accents, dots, hyphens and apostrophes do not matter.
"""

from enum import Enum, auto
from zoneinfo import ZoneInfo

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY


class DayPart(Enum):
    """A part of the day. Its value is its hours, which run on past 24 into the next morning."""

    MORNING = range(13)
    AFTERNOON = range(12, 21)
    EVENING = range(16, 25)
    NIGHT = range(17, 30)


class Week(Enum):
    """Which week a weekday is in."""

    COMING = auto()
    NEXT = auto()
    """This is "next Friday", which some say of the coming Friday and some of next week's."""
    FOLLOWING = auto()
    """This is "Friday next week"."""


SMALL_WORDS = {
    "at": (
        "at, @, around, about, from, starting at",
        "um, @, gegen, ab, von",
        "a las, a la, a, las, @, sobre las, desde las",
        "à, @, vers, dès, à partir de",
        "o, @, na, około, ok, od",
        "às, à, ao, @, pelas, das, a partir das",
        "в, @, к, около, с",
    ),
    "on": ("on", "am, den, dem", "el", "le", "w, we", "no, na, em", "в, во"),
    "the": ("the, on the", "am, den, dem", "el, día, el día", "le", "dnia", "dia, no dia", ""),
    "of": ("of", "", "de, del", "", "", "de", ""),
    "th": ("st, nd, rd, th", "ten", "o", "er", "go", "o", "го, е, ого, числа"),
    "year": ("", "", "", "", "r, roku", "", "г, года"),
    "o_clock": (
        "h, hr, hrs, o'clock, oclock",
        "h, uhr",
        "h, hs, hrs, hora, horas",
        "h, heure, heures",
        "h",
        "h, hs, hrs, hora, horas",
        "h, ч, час, часа, часов, часам",
    ),
    "the_hour": ("", "", "", "", "godz, godzina, godzinie, godzinę, g", "", ""),
    "sharp": ("sharp", "pünktlich", "en punto", "pile, précises", "punktualnie", "em ponto", "ровно"),
    "until": ("-, to, until, till", "-, bis", "-, hasta las", "-, jusqu'à", "-, do", "-, até", "-, до"),
    "from": ("", "", "de, de las", "de", "", "das, de", ""),
    "dash": ("-",) * 7,
    "plus": ("", "", "y, con", "et", "", "e", ""),
    "minus": ("", "", "menos", "moins, moins le", "", "", ""),
    "past": ("past, after", "nach", "", "", "po", "", ""),
    "before": ("to", "vor", "para las", "", "", "para as", ""),
    "and": ("and", "und", "y", "et", "i", "e", "и"),
    "in": ("in, +", "in", "en, dentro de", "dans, d'ici", "za", "em, daqui a, daqui, dentro de", "через"),
    "hence": ("time, from now", "", "", "", "", "", ""),
    "from_now": ("from now", "", "", "", "", "", ""),
    "and_a_half": ("and a half", "einhalb", "y media, y medio", "et demie, et demi", "i pół", "e meia", "с половиной"),
    "zone_word": (
        "in, time",
        "in, zeit",
        "en, hora, hora de",
        "à, heure de",
        "czasu",
        "em, horário de, no horário de, hora de",
        "по, время",
    ),
}
"""These words, listed by kind, have no value and count only where the grammar has a place for them."""

_NUMBERS = (
    "one two three four five six seven eight nine ten eleven twelve",
    "eins/ein zwei drei vier fünf/fuenf sechs sieben acht neun zehn elf zwölf/zwoelf",
    "una dos tres cuatro cinco seis siete ocho nueve diez once doce",
    "une deux trois quatre cinq six sept huit neuf dix onze douze",
    "pierwszej drugiej/dwie/dwa trzeciej/trzy czwartej/cztery piątej/pięć szóstej/sześć siódmej/siedem ósmej/osiem "
    "dziewiątej/dziewięć dziesiątej/dziesięć jedenastej dwunastej",
    "uma duas/dois três quatro cinco seis sete oito nove dez onze doze",
    "час два/две три четыре пять шесть семь восемь девять десять одиннадцать двенадцать",
)
_ONE_TO_TWELVE: dict[object, tuple[str, ...]] = {
    n + 1: tuple(line.split()[n].replace("/", ",") for line in _NUMBERS) for n in range(12)
}

VALUES: dict[str, dict[object, tuple[str, ...]]] = {
    "number": {
        **_ONE_TO_TWELVE,
        15: ("fifteen", "fünfzehn", "quince", "quinze", "piętnaście, piętnastej", "quinze", "пятнадцать"),
        20: ("twenty", "zwanzig", "veinte", "vingt", "dwadzieścia, dwudziestej", "vinte", "двадцать"),
        30: ("thirty", "dreißig", "treinta", "trente", "trzydzieści", "trinta", "тридцать"),
    },
    "quantity": {
        1: ("a, an", "einer, einem", "un", "un", "jeden, jedną", "um", "один, одну"),
        1.5: ("", "anderthalb, eineinhalb", "", "", "półtorej", "", "полтора"),
    },
    "span": {
        MINUTE: ("", "", "", "", "minutę", "", "минуту"),
        15 * MINUTE: (
            "a quarter of an hour, quarter of an hour",
            "einer viertelstunde",
            "un cuarto de hora",
            "un quart d'heure",
            "kwadrans",
            "um quarto de hora",
            "четверть часа",
        ),
        30 * MINUTE: (
            "half an hour, a half hour, half hour",
            "einer halben stunde",
            "media hora",
            "une demi-heure",
            "pół godziny",
            "meia hora",
            "полчаса, пол часа",
        ),
        45 * MINUTE: ("", "einer dreiviertelstunde", "tres cuartos de hora", "trois quarts d'heure", "", "", ""),
        HOUR: ("", "", "", "", "godzinę", "", "час"),
        90 * MINUTE: ("", "", "hora y media", "", "", "hora e meia", ""),
    },
    "days": {1: ("", "", "", "", "dzień", "", "день"), 7: ("", "", "", "", "tydzień", "", "неделю")},
    "unit": {WEEK: ("", "", "", "", "tygodnie", "", "недели")},
    "fraction": {
        15: ("", "", "cuarto", "quart", "", "", ""),
        30: ("", "", "media", "demie, demi", "", "meia", ""),
    },
    "shift": {  # The minutes that it adds to the hour that follows. German's "halb 8" is 7:30.
        -30: ("", "halb", "", "", "wpół do", "", ""),
        -15: ("quarter to, a quarter to", "viertel vor, dreiviertel", "", "", "", "quinze para as", "без четверти"),
        15: ("quarter past, a quarter past", "viertel nach", "", "", "kwadrans po", "", ""),
        30: ("half past, half", "", "", "", "", "", ""),
    },
    "meridiem": {  # Not in Polish, where "8pm PT" would be on Friday.
        "am": ("am, a.m.", "am, a.m.", "am, a.m.", "am, a.m.", "", "am, a.m.", "am, a.m."),
        "pm": ("pm, p.m.", "pm, p.m.", "pm, p.m.", "pm, p.m.", "", "pm, p.m.", "pm, p.m."),
    },
    "named_hour": {
        12: ("noon, midday", "mittag, mittags", "mediodía, al mediodía", "midi", "w południe", "meio-dia", "полдень"),
        0: ("midnight", "mitternacht", "medianoche", "minuit", "północ, północy", "meia-noite", "полночь"),
    },
    "part": {
        DayPart.MORNING: (
            "morning, in the morning",
            "morgens, früh, am morgen, vormittag, vormittags, am vormittag",
            "de la mañana, por la mañana, en la mañana, de la madrugada",
            "matin, du matin, au matin, le matin",
            "rano, z rana, nad ranem, przed południem",
            "da manhã, de manhã, pela manhã, da madrugada",
            "утра, утром",
        ),
        DayPart.AFTERNOON: (
            "afternoon, in the afternoon",
            "mittag, mittags, nachmittag, nachmittags, am nachmittag",
            "tarde, de la tarde, por la tarde, en la tarde, del mediodía",
            "après-midi, de l'après-midi, l'après-midi, aprem",
            "po południu, popołudniu",
            "tarde, da tarde, à tarde, de tarde",
            "дня, днём",
        ),
        DayPart.EVENING: (
            "evening, in the evening",
            "abend, abends, am abend",
            "",
            "soir, du soir, au soir, le soir",
            "wieczór, wieczorem",
            "",
            "вечера, вечером",
        ),
        DayPart.NIGHT: (
            "night, at night",
            "nacht, nachts, in der nacht",
            "noche, de la noche, por la noche, en la noche",
            "nuit, de la nuit, dans la nuit",
            "w nocy, nocą",
            "noite, da noite, à noite, de noite",
            "ночи, ночью",
        ),
    },
    "part_of_today": {
        DayPart.MORNING: ("this morning", "heute morgen", "esta mañana", "ce matin", "", "esta manhã", ""),
        DayPart.AFTERNOON: ("this afternoon", "", "esta tarde", "cet après-midi, cet aprem", "", "esta tarde", ""),
        DayPart.EVENING: ("this evening", "", "", "ce soir", "", "", ""),
        DayPart.NIGHT: ("tonight, tonite", "", "esta noche", "cette nuit", "tej nocy", "esta noite", "этой ночью"),
    },
    "days_ahead": {
        -1: ("yesterday", "gestern", "ayer", "hier", "wczoraj", "ontem", "вчера"),
        0: ("today", "heute, heut", "hoy", "aujourd'hui, auj", "dziś, dzisiaj", "hoje, hj", "сегодня"),
        1: ("tomorrow, tmrw, tmr", "morgen", "mañana", "demain", "jutro", "amanhã", "завтра"),
        2: (
            "day after tomorrow, the day after tomorrow",
            "übermorgen, uebermorgen",
            "pasado mañana",
            "après-demain",
            "pojutrze",
            "depois de amanhã",
            "послезавтра",
        ),
    },
    "weekday": {  # Only the forms that Babel lacks. Monday is 0.
        0: ("", "", "", "", "pn", "segunda", ""),
        1: ("tues", "", "", "", "", "terça", ""),
        2: ("weds", "", "", "", "środę", "quarta", "среду"),
        3: ("thur, thurs", "", "", "", "", "quinta", ""),
        4: ("", "", "", "", "", "sexta", "пятницу"),
        5: ("", "sonnabend", "", "", "sobotę, sb", "", "субботу"),
        6: ("", "", "", "", "niedzielę, nd, ndz", "", ""),
    },
    "which": {
        Week.COMING: (
            "this, coming, this coming",
            "diesen, dieser, diesem, kommenden, kommender, nächsten, nächster, naechsten",
            "este",
            "ce",
            "ten, tę, tą, najbliższy, najbliższą",
            "este, esta, neste, nesta, nesse, nessa",
            "этот, эту, это, ближайший, ближайшую, ближайшее",
        ),
        Week.NEXT: (
            "next",
            "",
            "próximo, que viene",
            "prochain",
            "następny, następną, przyszły, przyszłą",
            "próximo, próxima, que vem",
            "следующий, следующую, следующее",
        ),
    },
    "week": {
        Week.FOLLOWING: (
            "next week, of next week",
            "nächste woche, nächster woche",
            "la próxima semana, de la próxima semana, la semana que viene, de la semana que viene",
            "la semaine prochaine, de la semaine prochaine",
            "w przyszłym tygodniu",
            "semana que vem, da semana que vem, na próxima semana, da próxima semana",
            "на следующей неделе",
        ),
    },
    "zone": {ZoneInfo("Europe/Moscow"): ("", "", "", "", "", "", "москве, московскому времени")},
}
"""These words are listed by kind, and then by what they stand for."""

NOT_ZONES = {"center", "christmas", "easter", "midway", "reunion", "wake"}
"""Each is a place with a time zone, but far more often an ordinary word."""
