"""What `run-on-windows.bat` does before it reaches Python code of ours. No bot is started here."""

import asyncio
import shutil

import pytest

from tests.windows import wine
from tests.windows.console import ENTER, LAUNCHER, Console

STORE_STUB = "@echo Python was not found; run without arguments to install from the Microsoft Store.\n@exit /b 9009\n"


@pytest.fixture
def folder(tmp_path):
    """It has the real launcher, and a script in place of ours that shows its arguments and exits with 7."""
    (tmp_path / "deploy").mkdir()
    (tmp_path / "deploy" / "launch.py").write_text("import sys; print(sys.argv[1:]); sys.exit(7)")
    shutil.copy(wine.ROOT / LAUNCHER[-1], tmp_path)
    return tmp_path


async def test_a_command_gets_its_arguments_and_gives_its_exit_code(discord, folder):
    async with Console(discord, folder, *LAUNCHER, "backup", "Zoë's games!.db") as window:
        assert await window.run() == 7
    assert str(["backup", "Zoë's games!.db"]) in window.log()


async def test_from_inside_the_zip_it_says_to_unpack_and_waits_to_be_read(discord, folder):
    shutil.rmtree(folder / "deploy")
    async with Console(discord, folder, *LAUNCHER) as window:
        await window.launch()
        await window.shows("Extract All")
        await asyncio.sleep(1)
        assert window.running
        window.type(ENTER)
        assert await window.wait() == 1


async def test_with_only_the_stores_stub_it_says_where_to_get_python(discord, folder):
    (folder / "python.bat").write_text(STORE_STUB, newline="\r\n")
    async with Console(discord, folder, *LAUNCHER, "doctor") as window:
        assert await window.run() == 1
    assert "https://www.python.org/downloads/" in window.log()


async def test_the_py_launcher_is_used_where_there_is_one(discord, folder):
    (folder / "python.bat").write_text(STORE_STUB, newline="\r\n")
    (folder / "py.bat").write_text(f'@"{wine.windows_path(wine.PYTHON)}\\python.exe" %2 %3 %4\n', newline="\r\n")
    async with Console(discord, folder, *LAUNCHER, "doctor") as window:
        await window.run()
    assert "['doctor']" in window.log()
