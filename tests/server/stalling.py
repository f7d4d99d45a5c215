"""Connections to a test's own service on loopback that send half a request, and no more."""

import socket
import sys
import time
from contextlib import suppress

HALF_A_HEADER = b"POST /v1/filter HTTP/1.1\r\nHost: localhost\r\n"
HALF_A_BODY = HALF_A_HEADER + b"Content-Type: application/json\r\nContent-Length: 99\r\n\r\n{"


def stalled(port, number):
    connection = socket.create_connection(("127.0.0.1", port))
    connection.sendall(HALF_A_BODY if number % 2 else HALF_A_HEADER)
    return connection


if __name__ == "__main__":
    port, count = map(int, sys.argv[1:])
    with suppress(ConnectionError):  # the service has ended
        while True:
            connections = [stalled(port, number) for number in range(count)]
            time.sleep(5)
            for connection in connections:
                connection.close()
