#!/usr/bin/env python3
"""The paper's deadlock and its cure. Two peers each wait for the other to speak first."""

import select
import socket
import sys
import threading


def pair() -> tuple[socket.socket, socket.socket]:
    ana, bo = socket.socket(type=socket.SOCK_DGRAM), socket.socket(type=socket.SOCK_DGRAM)
    ana.bind(("127.0.0.1", 0))
    bo.bind(("127.0.0.1", 0))
    ana.connect(bo.getsockname())
    return ana, bo


def with_a_shared_lock() -> None:
    """One lock guards the link. The receiving thread holds it while it waits."""
    (ana, _bo), lock, receiving = pair(), threading.Lock(), threading.Event()

    def receive() -> None:
        with lock:
            receiving.set()
            ana.recv(1200)  # Bo only ever answers, so this waits for Ana's send.

    threading.Thread(target=receive, daemon=True).start()
    receiving.wait()
    if lock.acquire(timeout=1):
        ana.send(b"hello")
    else:
        print("deadlock: send waits for the lock, and receive holds it while it waits for an answer")


def with_one_loop() -> None:
    """The driver does the waiting, and owns nothing while it waits. The link never blocks."""
    (ana, bo), outbox = pair(), [b"hello"]
    while True:
        while outbox:
            ana.send(outbox.pop())
        for ready in select.select([ana, bo], [], [])[0]:
            data, sender = ready.recvfrom(1200)
            if ready is ana:
                return print(f"Ana heard: {data.decode()}")
            bo.sendto(data + b" yourself", sender)


if sys.argv[1:] == ["lock"]:
    with_a_shared_lock()
elif sys.argv[1:] == ["loop"]:
    with_one_loop()
else:
    sys.exit("usage: deadlock.py lock|loop")
