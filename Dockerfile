ARG BASE=python:3.11-slim

FROM $BASE AS build
RUN python -m venv /opt/farkle-bot
COPY . /src
RUN /opt/farkle-bot/bin/pip install --no-cache-dir --constraint /src/constraints.txt /src

FROM $BASE
# The volume is the home folder too, so that a database under ~ or $HOME outlives the container.
RUN useradd --uid 10001 --home-dir /data --no-create-home farkle && install --directory --owner farkle --mode 700 /data
COPY --from=build /opt/farkle-bot /opt/farkle-bot
ENV PATH=/opt/farkle-bot/bin:$PATH FARKLE_DATABASE=/data/farkle.db
USER farkle
WORKDIR /data
VOLUME /data
ENTRYPOINT ["farkle-bot"]
CMD ["run"]
