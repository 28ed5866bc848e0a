import json
import socket
import time
from contextlib import contextmanager

import pytest

LONG = {"verbs": ["cut paint clean open stir repair wash carry"], "items": 300}


def wait_for(condition):
    for _ in range(2400):
        if found := condition():
            return found
        time.sleep(0.05)
    pytest.fail("it never happened")


@contextmanager
def under_way(client, name):
    """A long design, abandoned at the end."""
    body = json.dumps(LONG)
    head = f"POST /api/stimuli HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nX-Job: {name}\r\n"
    with socket.create_connection((client.base_url.host, client.base_url.port)) as connection:
        connection.sendall(f"{head}Content-Length: {len(body)}\r\n\r\n{body}".encode())
        yield lambda: client.post("/api/progress", json={"job": name}).json()


def test_short_requests_pass_a_long_one_which_shows_progress_and_stops_when_abandoned(client, app):
    with under_way(client, "long") as progress:
        wait_for(lambda: progress()["done"])
        process = app.state.scheduler.jobs["long"].worker.process
        assert client.post("/api/read", json={"text": "Owls hunt."}).json()["sentences"][0]["text"] == "Owls hunt."
        assert client.post("/api/fit", content="verb,role,filler\neat,patient,pie").status_code == 200
        assert progress()["state"] == "running" and progress()["done"] < progress()["total"] == 300
    wait_for(lambda: process.poll() is not None)
    assert progress()["state"] == "unknown"


def test_a_worker_gives_errors_and_warnings_and_is_replaced_if_it_dies(client, app):
    answer = client.post("/api/stimuli", json={"verbs": ["cut"], "design": "reversal", "role": "instrument"})
    assert answer.status_code == 400 and "no instrument" in answer.json()["detail"]
    for worker in app.state.scheduler._idle:
        worker.process.kill()
        worker.process.wait()
    assert "zqzqx" in client.post("/api/stimuli", json={"verbs": ["cut", "zqzqx"]}).json()["warnings"][0]
