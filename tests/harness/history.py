"""Lets a check that runs after every round read only what is new."""

import re
from collections import defaultdict

import msgspec


class History:
    """Searches a server's messages and requests. Each request, and each version of a message, is searched once."""

    def __init__(self, server):
        self._server = server
        self._searched = defaultdict(dict)
        self._requests_read = 0
        self._last_requests, self._news_nonces = {}, set()

    def messages_matching(self, pattern):
        """Return each message whose components, as JSON, match the pattern, together with that match."""
        searched, matching = self._searched[pattern], []
        for channel in self._server.env.backend.messages.values():
            for message in channel.values():
                components, found = searched.get(message.id, (None, None))
                if components is not message.components:  # An edit replaces the list.
                    found = re.search(pattern, msgspec.json.encode(message.components).decode())
                    searched[message.id] = message.components, found
                if found:
                    matching.append((message, found))
        return matching

    def last_request_about(self, message_id):
        self._read_new_requests()
        return self._last_requests[message_id]

    def news_nonces(self):
        self._read_new_requests()
        return self._news_nonces

    def _read_new_requests(self):
        requests = self._server.env.http_requests
        for request in requests[self._requests_read :]:
            if found := re.search(r"/messages/(\d+)$", request.path):
                self._last_requests[int(found[1])] = request
            if isinstance(request.json, dict) and "nonce" in request.json and "📰" in str(request.json):
                self._news_nonces.add(request.json["nonce"])
        self._requests_read = len(requests)


def changed(checked, rows):
    """Return the ids of the rows, each an id and a version, that `checked` lacks. It then has them."""
    new = {key: version for key, version in rows if checked.get(key) != version}
    checked.update(new)
    return list(new)
