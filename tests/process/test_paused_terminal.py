import os
import pty
import select
import subprocess
import sys
import termios

SCRIPT = """
import logging
from farkle_bot.hosting.logs import start_logging
start_logging("the.secret.token")
logging.getLogger("farkle_bot").info("Sent the.secret.token")
print("playing on", flush=True)
"""


def test_a_paused_terminal_holds_up_no_game_and_loses_no_line():
    screen, terminal = pty.openpty()
    termios.tcflow(terminal, termios.TCOOFF)
    with subprocess.Popen([sys.executable, "-c", SCRIPT], stdout=subprocess.PIPE, stderr=terminal) as bot:
        has_played_on, _, _ = select.select([bot.stdout], [], [], 20)
        termios.tcflow(terminal, termios.TCOON)
        bot.communicate()
    os.close(terminal)
    shown = os.read(screen, 1_000)
    os.close(screen)
    assert has_played_on
    assert shown.endswith(b" INFO    Sent <token>\r\n")
