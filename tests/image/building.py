"""Builds the Dockerfile with buildah, which needs no Docker engine, and reads compose.yaml with Compose."""

import ast
import json
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parents[2]
BUILD = ("buildah", "build", "--isolation", "chroot", "--quiet")

_OWN_BASE = "localhost/farkle-bot-base"
_BASE_PACKAGES = "python3,python3-venv,python-is-python3,ca-certificates,netbase,tzdata"
_BASE_VARIABLES = "LANG=C.UTF-8 PATH=/usr/local/bin:/usr/local/sbin:/usr/sbin:/usr/bin:/sbin:/bin"
_PIP_SETTINGS = ("index-url", "trusted-host", "proxy", "cert", "timeout", "default-timeout")


def call(*command, **options):
    """Run a command, and return what it printed. Its complaints go to the terminal."""
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True, **options).stdout.strip()


def copy_project(folder):
    """Copy what a fresh clone would have, with any changes. The developer's own .env stays behind."""
    names = call("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT).split("\0")
    for name in names:
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)


def read_service(project):
    """Return the bot's service as Compose understands it."""
    compose = ("docker-compose",) if shutil.which("docker-compose") else ("docker", "compose")
    return json.loads(call(*compose, "config", "--format", "json", cwd=project))["services"]["bot"]


def base_image(scratch):
    """Return $BASE, or else a likeness of python:3.11-slim that is made once from Debian's packages."""
    if chosen := os.environ.get("BASE"):
        return chosen
    if f"{_OWN_BASE}:latest" not in call("buildah", "images", "--format", "{{.Name}}:{{.Tag}}").split():
        folder = scratch / "base"
        folder.mkdir()
        call("mmdebstrap", "--quiet", "--variant=minbase", f"--include={_BASE_PACKAGES}", "bookworm", folder / "os.tar")
        (folder / "Dockerfile").write_text(f"FROM scratch\nADD os.tar /\nENV {_BASE_VARIABLES}\n")
        call(*BUILD, "--tag", _OWN_BASE, folder)
    return _OWN_BASE


@contextmanager
def built(context, *options):
    """Yield the id of a new image, which is deleted afterwards."""
    image = call(*BUILD, *options, context).splitlines()[-1]
    try:
        yield image
    finally:
        call("buildah", "rmi", image)


@contextmanager
def unpacked(image):
    """Yield the name of a new container, and the folder that holds its files."""
    name = call("buildah", "from", "--quiet", image)
    try:
        yield name, Path(call("buildah", "mount", name))
    finally:
        call("buildah", "rm", name)


def lend_pip_settings(scratch):
    """Return the options that let pip reach this machine's package index. Being mounts, they enter no layer."""
    listed = dict(line.split("=", 1) for line in call(sys.executable, "-m", "pip", "config", "list").splitlines())
    settings = {
        name: ast.literal_eval(listed[f"{section}.{name}"])
        for section in ("global", "install", ":env:")  # Each overrides the one before.
        for name in _PIP_SETTINGS
        if f"{section}.{name}" in listed
    }
    file = scratch / "pip.conf"
    options = ["--volume", f"{file}:/etc/pip.conf:ro"]
    if "cert" in settings:
        options += ["--volume", f"{settings['cert']}:/run/pip-cert:ro"]
        settings["cert"] = "/run/pip-cert"
    file.write_text("[global]\n" + "".join(f"{name} = {value}\n" for name, value in settings.items()))
    return options
