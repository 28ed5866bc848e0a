"""Loaded by every Python process of the test cluster: refuses any address but loopback, and records the attempt."""

import os
import sys

LOOPBACK = (None, "", "localhost", "127.0.0.1", "::1")


def refuse_outside(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.sendmsg") and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    elif event in ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"):
        host = arguments[0]
    else:
        return
    if host not in LOOPBACK:
        with open(os.path.expanduser("~/refused"), "a") as record:
            print(event, host, sys.argv[0], file=record)
        raise PermissionError(f"the test cluster may not contact {host}")


sys.addaudithook(refuse_outside)
