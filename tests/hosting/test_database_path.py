"""An odd FARKLE_DATABASE is understood or refused. It never starts an empty database under an odd name."""

import os
import sys
from pathlib import Path

import pytest

from farkle_bot.settings import SetupError, load_settings

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Names and the default folder are Linux's")


@pytest.fixture(params=["in .env", "in the environment"])
def database(request, tmp_path, monkeypatch):
    """Gives the path that a value leads to. `docker --env-file` puts a line into the environment as it stands."""
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.upper().startswith(("FARKLE_", "XDG_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("APPDATA", str(tmp_path / "data"))

    def read(value, name="FARKLE_DATABASE"):
        if request.param == "in .env":
            Path(".env").write_text(f"{name}={value}\n")
        else:
            monkeypatch.setenv(name, value)
        return load_settings().database.relative_to(tmp_path).as_posix()

    return read


@pytest.mark.parametrize(
    ("value", "meant"),
    [
        ("$HOME/farkle.db", "home/farkle.db"),
        ('"${HOME}/farkle.db"', "home/farkle.db"),
        ("%AppData%/farkle.db", "data/farkle.db"),
        ("$env:APPDATA/farkle.db", "data/farkle.db"),
        ("x.db # a comment", "x.db"),
        ("x.db\t#comment", "x.db"),
        ('"my games/x.db"  # it\'s "mine"', "my games/x.db"),
        ("~/x.sqlite # $HOME", "home/x.sqlite"),
        (" # none yet", "home/.local/share/farkle-bot/farkle.db"),
        ("O'Brien's games (2)/100% dice.db", "O'Brien's games (2)/100% dice.db"),
    ],
)
def test_a_path_is_understood_as_people_write_it(database, value, meant):
    assert database(value) == meant


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        *((each, "is an address") for each in ("sqlite:///x.db", "sqlite+aiosqlite:////x.db", "file:x.db?mode=rw")),
        ("postgres://ann:secret@localhost/farkle", "is an address"),
        *((each, "variable") for each in ("$UNSET/x.db", "%UNSET%/x.db", "$(pwd)/x.db", "${UNSET:-data}/x.db")),
        *((each, "comment") for each in ("x.db#mine", "x.db ; mine", "x.db // mine", "x.db (mine)", "x.db,")),
        *((each, "Windows") for each in (r"C:\bots\x.db", "C:/bots/x.db", r"data\x.db", r"my\ games/x.db")),
        *((each, "holds one of") for each in (":memory:", "<path to the file>", "FARKLE_DATABASE=x.db")),
        ("~nobody-at-all/x.db", "home folder"),
        ("data/", "names a folder"),
        ("x\u200b.db", "invisible"),
    ],
)
def test_any_other_is_refused_with_the_cause(database, value, cause):
    with pytest.raises(SetupError, match=cause) as refused:
        database(value)
    assert "secret" not in str(refused.value)


@pytest.mark.parametrize("value", ["$HOME/farkle.db", "sqlite:///x.db", r"C:\bots\x.db"])
def test_a_database_that_already_has_an_odd_name_carries_on(database, value):
    Path(value).parent.mkdir(exist_ok=True)
    Path(value).touch()
    assert database(value) == Path(value).as_posix()


def test_where_both_readings_exist_the_host_chooses(database):
    for folder in map(Path, ("$HOME", "home")):
        folder.mkdir()
        (folder / "x.db").touch()
    with pytest.raises(SetupError, match="both exist"):
        database("$HOME/x.db")


def test_a_folder_that_exists_may_have_any_name(database):
    Path("bots #2; a=b").mkdir()
    assert database('"bots #2; a=b/x.db"') == "bots #2; a=b/x.db"


@pytest.mark.parametrize("name", ["FARKLE_DB", "FARKLE_DATABSE", "FARKLE_DATABASE_URL"])
def test_a_misspelt_name_starts_no_database_in_the_usual_place(database, name):
    with pytest.raises(SetupError, match="Did you mean FARKLE_DATABASE"):
        database("x.db", name)
