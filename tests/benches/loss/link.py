#!/usr/bin/env python3
"""Runs a command in a network namespace of its own, behind a link that delays and drops IP packets.

Run it in a new namespace, as root there. The command is at 10.9.0.2. Each line of standard input sets
the conditions: the one-way delay in ms, the percentage of packets lost, and that of UDP alone.
"""

import ctypes
import fcntl
import os
import random
import select
import struct
import subprocess
import sys
import time
from collections import deque

CLONE_NEWNET = 0x40000000
TUNSETIFF = 0x400454CA
TUN_WITHOUT_HEADER = 0x1001
UDP = 17


def open_tun(address: str) -> int:
    tun = os.open("/dev/net/tun", os.O_RDWR)
    fcntl.ioctl(tun, TUNSETIFF, struct.pack("16sH", b"tun0", TUN_WITHOUT_HEADER))
    for step in (
        "link set lo up",
        f"address replace {address}/24 dev tun0",
        "link set tun0 up",
        "route replace default dev tun0",
    ):
        subprocess.run(["ip", *step.split()], check=True)
    return tun


def main() -> None:
    near = open_tun("10.9.0.1")
    if ctypes.CDLL(None).unshare(CLONE_NEWNET):
        sys.exit("cannot make a network namespace")
    far = open_tun("10.9.0.2")
    command = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL)
    chance, delay, loss, udp_loss = random.Random(1), 0, 0, 0
    on_the_way: deque[tuple[float, int, bytes]] = deque()
    while command.poll() is None:
        wait = max(0.0, on_the_way[0][0] - time.monotonic()) if on_the_way else 1
        for source in select.select([0, near, far], [], [], wait)[0]:
            data = os.read(source, 65536)
            if source == 0 and not data:
                command.terminate()
            elif source == 0:
                delay, loss, udp_loss = map(int, data.split()[-3:])
            elif chance.randrange(100) >= (udp_loss if data[9] == UDP else loss):
                on_the_way.append((time.monotonic() + delay / 1000, far if source == near else near, data))
        while on_the_way and on_the_way[0][0] <= time.monotonic():
            os.write(*on_the_way.popleft()[1:])


if __name__ == "__main__":
    main()
