"""How many positions of the shipped model's Score Four games are solved in a minute, by ply.

Each proof has one core, and as many run at once as there are cores.
"""

import os
import random
import sys
from concurrent.futures import ThreadPoolExecutor

import qubic

GAMES, RANDOM_PLIES = 10, 4


def position_at(ply, seed):
    rng = random.Random(seed)
    position = qubic.Game("score-four").position("")
    for played in range(ply):
        if position.outcome:
            break
        if played < RANDOM_PLIES:
            position = position.play(rng.choice(position.legal_moves()))
        else:
            position = position.play(qubic.choose_move(position, "model:sims=100"))
    return position


def solve(position):
    return qubic.solve(position, seconds=60, threads=1, progress=False)


for ply in map(int, sys.argv[1:]):
    reached = (position_at(ply, seed) for seed in range(10 * GAMES))
    positions = [position for position in reached if not position.outcome][:GAMES]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(solve, positions))
    times = sorted(round(each["seconds"], 1) for each in results if each["value"] != "unknown")
    print(f"ply {ply}: {len(times)} of {len(results)} solved, in {times} s", flush=True)
