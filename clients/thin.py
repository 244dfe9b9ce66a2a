#!/usr/bin/env python3
"""A Stringphone peer that knows no rules, and so plays any turn game. See docs/protocol.md."""

import argparse
import json
import random
import secrets
import socket
import sys
import time
from collections.abc import Iterator
from typing import Any

Message = dict[str, Any]


def call(udp: socket.socket, outbox: list[Message]) -> Iterator[Message]:
    """One stop-and-wait link. Sends what is in `outbox`, and yields what comes, until it ends."""
    link, seq, ack, partial, heard = "", 1, 0, b"", time.monotonic()
    while time.monotonic() - heard < 15:
        line = f"data link={link} ack={ack}" if link else "hello"
        if link and outbox:
            line += f" seq={seq} |{json.dumps(outbox[0])}"
        try:
            udp.send(f"stringphone/1 {line}\n".encode())
            head, _, body = udp.recv(2048).removesuffix(b"\n").partition(b"|")
        except OSError:
            time.sleep(0.05)
            continue
        _, kind, *words = head.decode().split()
        fields, heard = dict(word.split("=", 1) for word in words), time.monotonic()
        if kind == "welcome" and not link:
            link = fields["link"]
        elif kind == "bye" and fields.get("reason") == "local-only":
            sys.exit("That host takes plain UDP only from local networks. Ask its operator for --allow-udp.")
        elif kind == "bye" and fields.get("link", link) == link:
            return
        elif kind == "data" and fields["link"] == link:
            if outbox and int(fields.get("ack", 0)) >= seq:
                seq, outbox[:] = seq + 1, outbox[1:]
            if int(fields.get("seq", 0)) == ack + 1:
                ack, partial = ack + 1, partial + body
                if partial and fields.get("more") != "1":
                    yield json.loads(partial)
                    partial = b""


def choose(position: Message, at_random: bool) -> str:
    print(json.dumps(position["view"]), flush=True)
    typed: str = random.choice(position["legal"]) if at_random else ""
    while typed not in position["legal"]:
        typed = input(f"Your move {json.dumps(position['legal'])}: ").strip().lower()
    return typed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("address", help="the relay's UDP address, as HOST:PORT")
    parser.add_argument("room", help="the code of the room to join")
    parser.add_argument("--token", default=secrets.token_hex(16), help="return to this token's seat")
    parser.add_argument("--random", action="store_true", help="move at random")
    options = parser.parse_args()
    host, _, port = options.address.rpartition(":")
    udp = socket.socket(type=socket.SOCK_DGRAM)
    udp.settimeout(0.2)
    udp.connect((host, int(port)))
    tries, chosen = 0, dict[str, str]()
    while tries < 3:
        # With a token of its own, a join on a new link leads back to the same seat.
        outbox: list[Message] = [{"type": "join", "room": options.room, "name": "Python", "token": options.token}]
        tries, sent = tries + 1, None
        for message in call(udp, outbox):
            tries, match = 0, message.get("match")
            if message["type"] == "shut":
                sys.exit(json.dumps(message["error"]["message"]))
            elif message["type"] == "refused":
                print(json.dumps(message["error"]["message"]), flush=True)
                time.sleep(0.5)
                break  # A new link brings a new snapshot to go on from.
            elif message["type"] == "snapshot" and match:
                position = match["position"]
                turn = {"match": match["number"], "ply": len(position["moves"]), "takebacks": match.get("takebacks", 0)}
                if match["status"] == "over":
                    return print(json.dumps({"seat": match["seat"], "winners": match["winners"]}))
                if position["legal"] and turn != sent:
                    # A person may think for longer than a link lives, and is not asked twice.
                    move = chosen.get(str(turn)) or choose(position, options.random)
                    chosen, sent = {str(turn): move}, turn
                    outbox.append({"type": "move", "move": move, **turn})
    sys.exit(f"No answer from {options.address}.")


try:
    main()
except (EOFError, KeyboardInterrupt):
    sys.exit(1)
except (OSError, ValueError, OverflowError) as error:
    sys.exit(f"Cannot call that address. Give it as HOST:PORT. ({error})")
