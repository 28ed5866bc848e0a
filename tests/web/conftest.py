import socket
import threading

import pytest


@pytest.fixture(scope="session")
def server():
    """The address of a real server on a free loopback port."""
    uvicorn = pytest.importorskip("uvicorn", reason="needs the web extra")
    from rolecast.web.app import create_app

    running = uvicorn.Server(uvicorn.Config(create_app(), log_level="warning", ws="none"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=running.run, args=([listener],))
        thread.start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        running.should_exit = True
        thread.join()
