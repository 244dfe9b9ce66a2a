"""Reads PGN with python-chess, and prints each game's White, result and UCI moves."""

import sys

import chess.pgn

while game := chess.pgn.read_game(sys.stdin):
    if game.errors:
        sys.exit(str(game.errors))
    moves = " ".join(move.uci() for move in game.mainline_moves())
    print(game.headers["White"], game.headers["Result"], moves, sep="\t")
