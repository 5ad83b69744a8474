"""setups.py COUNT SEED: random maps of 32 by 24 tiles with random settings, standing in for a game's past sessions."""

import random
import sys

WIDTH, HEIGHT = 32, 24


def draw_map(luck: random.Random) -> str:
    odds = [1, 0.5, luck.uniform(0, 0.6), luck.uniform(0.02, 0.12), luck.uniform(0, 0.04)]
    rows = [luck.choices(".#~m+", odds, k=WIDTH) for _ in range(HEIGHT)]
    # A path from corner to corner keeps the map playable.
    y = x = 0
    rows[0][0] = "."
    for down in luck.sample([True, False], counts=[HEIGHT - 1, WIDTH - 1], k=HEIGHT + WIDTH - 2):
        y, x = y + down, x + (not down)
        rows[y][x] = rows[y][x].replace("#", ".")
    return "/".join("".join(row) for row in rows)


def main() -> None:
    count, seed = int(sys.argv[1]), sys.argv[2]
    luck = random.Random(seed)
    print("id", "level", "hero_hp", "monster_damage", "potion_heal", "pace", "light", sep="\t")
    for number in range(1, count + 1):
        numbers = luck.randint(50, 200), luck.randint(4, 40) / 2, luck.randint(0, 50), luck.randint(10, 40) / 20
        print(f"{seed}-{number}", draw_map(luck), *numbers, luck.choice(["dark", "dim", "bright"]), sep="\t")


if __name__ == "__main__":
    main()
