# docker compose run --rm bot setup    asks for the token, and keeps it in the volume
# docker compose up -d                 starts the bot, now and whenever Docker starts
name: farkle-bot

services:
  bot:
    build: .
    volumes:
      - farkle:/data
    # A .env beside this file is optional. What it sets wins over the one that setup writes in the volume.
    env_file:
      - path: .env
        required: false
    environment:
      # The health check asks this port, which nothing outside the container can reach.
      FARKLE_METRICS: 127.0.0.1:9108
      # With this, the bot's messages name the `docker compose` command to type.
      COMPOSE_SERVICE: bot
    # on-failure would not bring the bot back after a reboot. This restarts it whatever its exit code, which is safe:
    # - A bad token costs one refused request a start, and Docker slows down to one start a minute.
    #   Discord bans an address at 10,000 refused requests in ten minutes.
    # - In a crash loop the bot itself waits, so as not to use up the day's connections and have its token reset.
    restart: unless-stopped
    init: true
    stop_grace_period: 20s
    healthcheck:
      test: [CMD, farkle-bot, health]
      interval: 30s
      timeout: 15s
      start_period: 2m
    logging:
      driver: json-file
      options:
        max-size: 10m
        max-file: "3"

volumes:
  farkle:
    # Without Compose's prefix, this is the volume that `docker run --volume farkle:/data` uses too.
    name: farkle
