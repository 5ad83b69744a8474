"""A small dungeon game that knows nothing of proxyplay. Put your own engine in its place.

It reads a tab-separated table, plays each record, and prints the record with `minutes` and `won` added.
A map's rows are joined by /, and its tiles are . floor, # wall, ~ water, m monster and + potion.
The hero walks from the top left to the bottom right.
"""

import csv
import functools
import random
import sys

Tile = tuple[int, int]
MONSTER_SIGHT = {"dark": 1, "dim": 2, "bright": 3}


def shortest_way(rows: list[str]) -> list[Tile]:
    came_from = {(0, 0): (0, 0)}
    queue = [(0, 0)]
    for y, x in queue:
        for row, column in (y + 1, x), (y, x + 1), (y - 1, x), (y, x - 1):
            inside = 0 <= row < len(rows) and 0 <= column < len(rows[0])
            if inside and rows[row][column] != "#" and (row, column) not in came_from:
                came_from[row, column] = y, x
                queue.append((row, column))
    way = [(len(rows) - 1, len(rows[0]) - 1)]
    while way[-1] != (0, 0):
        way.append(came_from[way[-1]])
    return way[::-1]


@functools.lru_cache(maxsize=64)
def encounters(level: str, sight: int) -> list[str]:
    """What the hero meets, in order: each tile underfoot, and each monster or potion as it comes into sight."""
    rows = level.split("/")
    waiting = [(y, x) for y, row in enumerate(rows) for x, tile in enumerate(row) if tile in "m+"]
    met = []
    for y, x in shortest_way(rows):
        seen = [(row, column) for row, column in waiting if abs(row - y) <= sight and abs(column - x) <= sight]
        met += ["~" if rows[y][x] == "~" else ".", *(rows[row][column] for row, column in seen)]
        waiting = [tile for tile in waiting if tile not in seen]
    return met


def play(record: dict[str, str]) -> tuple[float, bool]:
    luck = random.Random(record["id"])
    hp = full_hp = float(record["hero_hp"])
    pace, seconds = float(record["pace"]), 0.0
    for thing in encounters(record["level"], MONSTER_SIGHT[record["light"]]):
        if thing == "+":
            hp = min(hp + float(record["potion_heal"]), full_hp)
        elif thing == "m":
            blows = luck.randint(0, 3)
            # A hurried hero is careless.
            hp -= blows * float(record["monster_damage"]) * pace**0.5
            seconds += 8 * (1 + blows)
            if hp <= 0:
                break
        else:
            seconds += luck.uniform(2, 6) * (3 if thing == "~" else 1) / pace
    return seconds / 60, hp > 0


def main() -> None:
    records = csv.DictReader(sys.stdin, delimiter="\t", quoting=csv.QUOTE_NONE)
    print(*records.fieldnames or [], "minutes", "won", sep="\t")
    for record in records:
        minutes, won = play(record)
        # Flushing lets --journal keep each game as soon as it ends.
        print(*record.values(), f"{minutes:.2f}", int(won), sep="\t", flush=True)


if __name__ == "__main__":
    main()
