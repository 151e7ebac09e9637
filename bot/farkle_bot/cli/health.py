"""`farkle-bot health` asks the running bot whether it is well."""

import sys
from contextlib import closing
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException

import click

from farkle_bot.settings import Address, SetupError, load_settings

_TIMEOUT = 5
_LOOPBACK_FOR = {"0.0.0.0": "127.0.0.1", "::": "::1"}  # A server can listen on these, but a client cannot call them.


@click.command()
def command() -> None:
    """Ask the running bot whether it is well. Exit with 0 if it is, and with 1 if it is not.

    The bot must have been started with FARKLE_METRICS, and this command needs the same value.
    """
    served = load_settings().metrics
    if not served:
        raise SetupError("The bot reports its health only with FARKLE_METRICS. Set it to a port such as 9108.")
    is_well, report = _ask(Address(_LOOPBACK_FOR.get(served.host, served.host), served.port))
    click.echo(report)
    sys.exit(0 if is_well else 1)


def _ask(address: Address) -> tuple[bool, str]:
    try:
        # urllib would send the request to the host's proxy, if there is one.
        with closing(HTTPConnection(address.host, address.port, timeout=_TIMEOUT)) as connection:
            connection.request("GET", "/health")
            answer = connection.getresponse()
            return answer.status == HTTPStatus.OK, answer.read().decode(errors="replace").strip()
    except (OSError, HTTPException):
        return False, f"No bot answers at {address.url}. If it should be running, read its log."
