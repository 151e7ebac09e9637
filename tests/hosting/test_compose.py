from farkle_bot import terminal


def test_under_compose_a_host_is_told_docker_commands(monkeypatch):
    monkeypatch.setenv("COMPOSE_SERVICE", "bot")
    assert terminal.command("setup") == "docker compose run --rm bot setup"
    assert terminal.command("run") == "docker compose up -d"
