"""CMA-ES and Optuna's TPE, behind the same tables as gaevolve.

Each task on standard input has an id and columns target_NAME, which hold VALUE:SCALE or max. Each row of
the settings asks for one method's answer at one budget; rows that differ only in budget or answer share a run.
All runs advance together, so the game is started once a generation. No evaluation goes to a final check.
"""

import argparse
import math
import random
import subprocess
import sys
import warnings
import zlib
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from statistics import fmean, mode
from typing import Any

Row = dict[str, str]
Design = list[str]
# A search yields designs with the number of times to play each, and is sent their losses.
Batch = list[tuple[Design, int]]
Steps = Generator[Batch, list[float], None]

OPTIONS = ("method", "repeats", "population", "sigma", "noise_handler", "multivariate")


@dataclass
class Parameter:
    name: str
    kind: str
    low: float
    high: float
    choices: list[str]

    @staticmethod
    def read(row: Row) -> "Parameter":
        return Parameter(row["name"], row["kind"], float(row["min"] or 0), float(row["max"] or 0), row["choices"].split("|"))

    def at(self, share: float) -> str:
        """The value this far through the range. Whole numbers and choices get equal parts of it."""
        share = min(max(share, 0), 1 - 1e-9)
        if self.kind == "choice":
            return self.choices[int(share * len(self.choices))]
        if self.kind == "integer":
            return str(int(self.low) + int(share * (self.high - self.low + 1)))
        return f"{self.low + share * (self.high - self.low):.6g}"

    def middle(self, values: list[str]) -> str:
        if self.kind == "choice":
            return mode(values)
        mean = fmean(map(float, values))
        return str(round(mean)) if self.kind == "integer" else f"{mean:.6g}"


class Cma:
    """Answers with the mean of its distribution ("last"), or that mean over its last third ("averaged")."""

    def __init__(self, space: list[Parameter], setting: Row, seed: int) -> None:
        import cma
        import numpy

        numpy.random.seed(seed)
        random_numbers = numpy.random.RandomState(seed)
        options = {"bounds": [0, 1], "verbose": -9, "seed": math.nan, "randn": random_numbers.randn}
        options["popsize"] = int(setting["population"])
        self.space, self.repeats = space, int(setting["repeats"])
        self.strategy = cma.CMAEvolutionStrategy([0.5] * len(space), float(setting["sigma"]), options)
        self.noise = cma.NoiseHandler(len(space), [1, self.repeats, 30]) if setting["noise_handler"] == "1" else None
        self.means = [[0.5] * len(space)]

    def design(self, point: list[float]) -> Design:
        return [parameter.at(share) for parameter, share in zip(self.space, point)]

    def steps(self) -> Steps:
        while True:
            repeats = int(self.noise.evaluations) if self.noise else self.repeats
            points = self.strategy.ask()
            losses = yield [(self.design(point), repeats) for point in points]
            self.strategy.tell(points, losses)
            self.means.append(list(self.strategy.result.xfavorite))
            if self.noise:
                # What calling the handler does, with its second evaluations in one batch.
                again = self.noise.indices(losses)
                second = dict(zip(again, (yield [(self.design(points[i]), repeats) for i in again])))
                self.noise.idx, self.noise.fit = again, losses
                self.noise.fitre = [second.get(i, loss) for i, loss in enumerate(losses)]
                self.noise.update_measure()
                self.strategy.sigma *= self.noise.treat()

    def answer(self, rule: str) -> Design:
        means = self.means[-1:] if rule == "last" else self.means[len(self.means) * 2 // 3 :]
        return self.design([fmean(shares) for shares in zip(*means)])


class Tpe:
    """Answers with its best trial ("last"), or the middle of its best tenth ("averaged")."""

    def __init__(self, space: list[Parameter], setting: Row, seed: int) -> None:
        import optuna

        optuna.logging.set_verbosity(optuna.logging.ERROR)
        sampler = optuna.samplers.TPESampler(seed=seed, multivariate=setting["multivariate"] == "1")
        self.space, self.repeats = space, int(setting["repeats"])
        self.study = optuna.create_study(sampler=sampler)
        self.trials: list[tuple[float, Design]] = []

    @staticmethod
    def suggest(trial: Any, parameter: Parameter) -> str:
        if parameter.kind == "choice":
            return trial.suggest_categorical(parameter.name, parameter.choices)
        if parameter.kind == "integer":
            return str(trial.suggest_int(parameter.name, int(parameter.low), int(parameter.high)))
        return f"{trial.suggest_float(parameter.name, parameter.low, parameter.high):.6g}"

    def steps(self) -> Steps:
        while True:
            trial = self.study.ask()
            design = [self.suggest(trial, parameter) for parameter in self.space]
            (loss,) = yield [(design, self.repeats)]
            self.study.tell(trial, loss)
            self.trials.append((loss, design))

    def answer(self, rule: str) -> Design:
        count = 1 if rule == "last" else math.ceil(len(self.trials) / 10)
        best = [design for _, design in sorted(self.trials)[:count]] or [[each.at(0.5) for each in self.space]]
        return [parameter.middle(list(values)) for parameter, values in zip(self.space, zip(*best))]


class Run:
    """One search on one task, and the answers that are still wanted of it."""

    def __init__(self, task: Row, settings: list[Row], space: list[Parameter], seed: int) -> None:
        seed = zlib.crc32(f"{seed} {task['id']}".encode())
        self.task, self.ids, self.spent = task, random.Random(seed), 0
        self.goal = {name.removeprefix("target_"): aim for name, aim in task.items() if name.startswith("target_")}
        self.wanted = sorted(settings, key=lambda setting: int(setting["budget"]))
        setting = settings[0]
        self.search: Cma | Tpe = Cma(space, setting, seed) if setting["method"] == "cma" else Tpe(space, setting, seed)
        self.steps = self.search.steps()
        self.batch = next(self.steps)

    def due_answers(self) -> Iterator[list[str]]:
        """The answers for the budgets that the next batch would overspend."""
        cost = sum(repeats for _, repeats in self.batch)
        while self.wanted and int(self.wanted[0]["budget"]) < self.spent + cost:
            setting = self.wanted.pop(0)
            yield [*self.task.values(), *setting.values(), *self.search.answer(setting["answer"]), str(self.spent)]
        self.spent += cost

    def loss(self, games: list[Row]) -> float:
        squares, extremes = 0.0, 0.0
        for name, aim in self.goal.items():
            mean = fmean(float(game[name]) for game in games)
            if aim == "max":
                extremes += mean
            else:
                value, scale = map(float, aim.split(":"))
                squares += ((mean - value) / scale) ** 2
        return math.sqrt(squares) - extremes


def read_table(text: str) -> list[Row]:
    header, *rows = (line.split("\t") for line in text.splitlines())
    return [dict(zip(header, row)) for row in rows]


def advance(runs: list[Run], space: list[Parameter], command: str) -> None:
    """Plays every run's batch in one call of the game, each evaluation under an id of its own."""
    passed = [name for name in runs[0].task if name != "id"]
    lines = ["\t".join(["candidate", "id", *passed, *(parameter.name for parameter in space)])]
    for run in runs:
        for design, repeats in run.batch:
            cells = "\t".join([*(run.task[name] for name in passed), *design])
            for _ in range(repeats):
                lines.append(f"{len(lines)}\t{run.ids.getrandbits(31)}\t{cells}")
    printed = subprocess.run(command, shell=True, check=True, text=True, input="\n".join(lines) + "\n", stdout=subprocess.PIPE)
    games = {int(game["candidate"]): game for game in read_table(printed.stdout)}
    in_order = (games[candidate] for candidate in range(1, len(lines)))
    for run in runs:
        run.batch = run.steps.send([run.loss([next(in_order) for _ in range(repeats)]) for _, repeats in run.batch])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--space", type=argparse.FileType(), required=True)
    parser.add_argument("--settings", type=argparse.FileType(), required=True)
    parser.add_argument("--eval", required=True)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    warnings.simplefilter("ignore")

    space = [Parameter.read(row) for row in read_table(options.space.read())]
    settings, tasks = read_table(options.settings.read()), read_table(sys.stdin.read())
    shared: dict[tuple[str, ...], list[Row]] = {}
    for setting in settings:
        shared.setdefault(tuple(setting[name] for name in OPTIONS), []).append(setting)
    runs = [Run(task, group, space, options.seed) for task in tasks for group in shared.values()]

    print(*tasks[0], *settings[0], *(parameter.name for parameter in space), "evaluations", sep="\t")
    while True:
        for run in runs:
            for answer in run.due_answers():
                print(*answer, sep="\t")
        runs = [run for run in runs if run.wanted]
        if not runs:
            return
        advance(runs, space, options.eval)


if __name__ == "__main__":
    main()
