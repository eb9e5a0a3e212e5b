"""Batched self-play from Python, with an evaluator that costs nothing."""

import os
import statistics

import numpy as np

import qubic

BATCH, REPEATS = 128, 5
CORES = sorted(os.sched_getaffinity(0))


def play(game, games, threads):
    logits = np.zeros((BATCH, game.move_count), np.float32)
    chances = np.full((BATCH, 3), 1 / 3, np.float32)

    def free(planes, legal):
        return logits[: len(planes)], chances[: len(planes)]

    os.sched_setaffinity(0, CORES[:threads])
    keys = {"games": games, "batch": BATCH, "threads": threads, "seed": 1, "progress": False}
    return qubic.self_play(game, free, **keys)


for name, sizes in {"connect-four": [256, 1024], "qubic": [256, 1024]}.items():
    for games in sizes:
        runs = [[play(qubic.Game(name), games, n) for n in (1, 2)] for _ in range(REPEATS)]
        one, two = (
            statistics.median(each["simulations"] / each["seconds"] for each in column)
            for column in zip(*runs, strict=True)
        )
        print(
            f"{name}, {games} games: {one:,.0f} simulations a second on one thread, "
            f"{two / one:.2f} times that on two, batches {runs[0][0]['batch_fill']:.0%} full",
            flush=True,
        )
