"""The words that people type, in each of the bot's languages. Any of them is understood from anyone.

Each list has a string for each language, in the order English, German, Spanish, French, Polish, Portuguese, Russian.
"""

import re


def _words(*lines: str) -> frozenset[str]:
    return frozenset(" ".join(lines).casefold().split())


OFF = _words(
    "off no none never - –",
    "aus nein kein keine keiner nie ohne deaktiviert ausgeschaltet",
    "desactivado desactivada apagado ninguno ninguna nunca sin",
    "désactivé désactivée desactive non aucun aucune jamais sans",
    "wył wył. wyl wyłącz wyłączone wyłączony wyłączona wylaczone nie brak bez nigdy",
    "desativado desativada desligado desligada não nao nenhum nenhuma sem",
    "выкл выкл. выключен выключена выключено выключить отключен отключена отключено откл нет без никогда",
)
ON = _words(
    "on yes",
    "an ein ja aktiviert eingeschaltet",
    "activado activada encendido sí si",
    "activé activée active oui",
    "wł wł. wl włącz włączone włączony włączona wlaczone tak",
    "ativado ativada ligado ligada sim",
    "вкл вкл. включен включена включено включить да",
)
THOUSANDS = _words("k", "tsd tausend", "mil", "mille", "tys tysiąc tysiące tysięcy", "mil", "к тыс тысяча тысячи тысяч")
POINTS = _words("points pts", "punkte punkten pkt", "puntos", "points", "punktów pkt", "pontos", "очков")
ROUNDS = _words(
    "round rounds turn turns",
    "runde runden zug züge",
    "ronda rondas turno turnos",
    "manche manches tour tours",
    "runda rundy rund tura tury tur",
    "rodada rodadas",
    "раунд раунда раундов ход хода ходов",
)
TIMES = _words("x × * times", "mal fach", "veces", "fois", "razy", "vezes", "х раз раза")
DOUBLE = _words("double twice", "doppelt", "doble", "double", "podwójnie", "dobro", "вдвое")
AND = _words("and", "und", "y", "et", "i", "e", "и")
ONE = _words("a an one", "ein eine einen", "un una", "un une", "jeden jedna", "um uma", "один одна")
HALF = _words("half", "halbe halber", "media medio", "demi demie", "pół pol", "meia meio", "пол")
UNITS = {
    1: _words(
        "s sec secs second seconds",
        "sek sekunde sekunden",
        "seg segundo segundos",
        "seconde secondes",
        "sekunda sekundy sekund sekundę",
        "segundo segundos",
        "с сек секунда секунды секунд секунду",
    ),
    60: _words(
        "m min mins minute minutes",
        "minute minuten",
        "minuto minutos",
        "mn minute minutes",
        "minuta minuty minut minutę",
        "minuto minutos",
        "м мин минута минуты минут минуту",
    ),
    3_600: _words(
        "h hr hrs hour hours",
        "std stunde stunden",
        "hora horas",
        "heure heures",
        "g godz godzina godziny godzin godzinę",
        "hora horas",
        "ч час часа часов",
    ),
    86_400: _words(
        "d day days",
        "t tg tag tage tagen",
        "día días dia dias",
        "j jour jours",
        "dzień dzien dni dnia doba doby",
        "dia dias",
        "д дн день дня дней сутки суток",
    ),
    604_800: _words(
        "w wk week weeks",
        "woche wochen",
        "sem semana semanas",
        "semaine semaines",
        "tydz tydzień tydzien",
        "semana semanas",
        "нед неделя неделю",
    ),
}
"""Each unit of time is keyed by its length in seconds."""
PRESET_NAMES = {
    "classic": _words("klassisch clásico classique klasyczne clássico классика"),
    "modern": _words("modern moderno moderne nowoczesne moderno современные"),
    "boxed": _words("Schachtel caja boîte pudełkowe caixa коробка"),
    "tavern": _words("Taverne taberna taverne karczma taverna таверна"),
    "basic": _words("einfach básico basique podstawowe básico базовые"),
}
"""These are the names that the catalogues use, with a word for each language but English."""


def any_of(words: frozenset[str]) -> str:
    """Return a regular expression that matches any of the words, trying the longest first."""
    return f"(?:{'|'.join(re.escape(word) for word in sorted(words, key=lambda word: (-len(word), word)))})"
