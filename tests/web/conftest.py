import socket
import threading

import httpx
import pytest


@pytest.fixture(scope="session")
def app():
    pytest.importorskip("uvicorn", reason="needs the web extra")
    from rolecast.web.app import create_app

    return create_app()


@pytest.fixture(scope="session")
def server(app):
    """The address of a real server on a free loopback port."""
    import uvicorn

    running = uvicorn.Server(uvicorn.Config(app, log_level="warning", ws="none"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=running.run, args=([listener],))
        thread.start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        running.should_exit = True
        thread.join()


@pytest.fixture
def client(server):
    with httpx.Client(base_url=server, timeout=120, trust_env=False) as client:
        yield client
