"""When the Windows launcher installs. `make windows` runs it for real."""

import importlib.util
import shutil
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest

from farkle_bot import terminal

ROOT = Path(__file__).parents[2]


@pytest.fixture
def pip():
    return SimpleNamespace(installed=[], failure=None)


@pytest.fixture
def launch(tmp_path, monkeypatch, pip):
    """The launcher in a small project, where no program is really run and the bot exits with 78."""
    for name in ("pyproject.toml", "constraints.txt", "bot/rules.py", "deploy/launch.py"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    spec = importlib.util.spec_from_file_location("launch", shutil.copy(ROOT / "deploy/launch.py", tmp_path / "deploy"))
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)

    def run(command, **_):
        if "venv" in command:
            module.PYTHON.parent.mkdir(parents=True, exist_ok=True)
            module.PYTHON.touch()
        elif "install" in command:
            if pip.failure:
                raise pip.failure
            pip.installed.append(command[-1])
        return SimpleNamespace(returncode=0 if module.PYTHON.exists() else 103)

    def call(command, cwd, env):
        monkeypatch.setenv("LAUNCHED_WITH", env["LAUNCHED_WITH"])
        return 78

    module.subprocess = SimpleNamespace(run=run, call=call, CalledProcessError=subprocess.CalledProcessError)
    module.signal = SimpleNamespace(signal=lambda *_: None, SIGINT=2)
    return module


def test_it_installs_once_and_once_more_for_the_demo(launch, pip):
    for arguments in ([], ["doctor"], ["demo"], [], ["demo"]):
        assert launch.main(arguments) == 78
    assert pip.installed == [".", ".[demo]"]


@pytest.mark.parametrize("changed", ["constraints.txt", "bot/rules.py", "bot/new.py"])
def test_it_installs_again_after_an_upgrade(launch, pip, changed):
    launch.main([])
    (launch.PROJECT / changed).write_text("# New")
    launch.main([])
    assert pip.installed == [".", "."]


def test_it_installs_again_when_its_python_has_gone(launch, pip):
    launch.main([])
    launch.PYTHON.unlink()
    launch.main([])
    assert (pip.installed, launch.PYTHON.exists()) == ([".", "."], True)


@pytest.mark.parametrize("failure", [subprocess.CalledProcessError(1, "pip"), PermissionError(), KeyboardInterrupt()])
def test_an_unfinished_install_starts_no_bot_and_is_done_again(launch, pip, failure, capsys):
    launch.main([])
    pip.failure = failure
    assert launch.main(["demo"]) == 1
    assert "install" in capsys.readouterr().err
    pip.failure = None
    launch.main([])
    assert pip.installed == [".", "."]


def test_the_bot_names_the_launcher_as_what_to_type(launch):
    launch.main([])
    assert terminal.command("setup") == r".\run-on-windows setup"


def test_every_line_of_the_batch_file_ends_as_cmd_needs():
    batch = (ROOT / "run-on-windows.bat").read_bytes()
    assert batch.isascii()
    assert batch.count(b"\r\n") == batch.count(b"\n") > 0
