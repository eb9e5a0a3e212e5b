"""Batched self-play from Python, on one core, with an evaluator that costs nothing."""

import os

import numpy as np

import qubic

BATCH = 128

os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
for game in qubic.Game("connect-four"), qubic.Game("qubic"):
    logits = np.zeros((BATCH, game.move_count), np.float32)
    chances = np.full((BATCH, 3), 1 / 3, np.float32)

    def free(planes, legal, logits=logits, chances=chances):
        return logits[: len(planes)], chances[: len(planes)]

    for games in 256, 1024:
        played = qubic.self_play(game, free, games=games, batch=BATCH, seed=1, progress=False)
        rate, fill = played["simulations"] / played["seconds"], played["batch_fill"]
        print(f"{game}, {games} games: {rate:,.0f} simulations a second, batches {fill:.0%} full")
