"""Jobs for test_pool.py. A worker cannot import a test's own functions."""

import os
from multiprocessing.connection import Connection

# Many times what a pipe holds.
LARGE = 5_000_000


def die_while_sending(size):
    def send_half(connection, message):
        os.write(connection.fileno(), message[: size // 2])
        if len(message) > size:
            os._exit(1)

    Connection._send = send_half
    return bytes(size)


def unsendable(job):
    return (x for x in [job])
