"""Holds a small study on the pipeline's `serve` target, for tests/pipeline-believability.bats. Its visitors are scripts."""

import json
import os
import pathlib
import signal
import subprocess
import sys

SURVEY = os.environ["ROOT"] + "/tests/survey"
sys.path.insert(0, SURVEY)
from harness import PATIENCE, REPLIES, Server, Visitor, records, same


class Served(Server):
    def start(self):
        command = ["make", "-s", "-C", os.environ["ROOT"] + "/pipelines", "believability/serve", *self.arguments]
        command.append("SERVE=ranksurvey serve -q --port=0")
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, start_new_session=True)
        url = self.process.stdout.readline().strip()
        assert url.startswith("http://127.0.0.1:"), url
        self.port, self.root = int(url.split(":")[2].split("/")[0]), "/"

    def __exit__(self, *_):
        os.killpg(self.process.pid, signal.SIGTERM)
        self.process.communicate(timeout=PATIENCE)  # the pipe closes once the server has gone


def play_every_level(server):
    """Sends the simulated novice's inputs as a visitor's own."""
    bots = records("simmatch --player novice out/seed-1/bots.tsv")
    inputs = {bot["level"]: bot["inputs"] for bot in bots}
    pathlib.Path("engine.wasm").write_bytes(server.request("GET", "engine.wasm").body)
    pathlib.Path("engine.mjs").write_bytes(server.request("GET", "engine.js").body)
    scenes = [{"level": level, "lives": 3, "time_limit": 120, "inputs": keys} for level, keys in inputs.items()]
    printed = subprocess.check_output(["node", SURVEY + "/checksums.mjs"], input=json.dumps(scenes).encode())
    checksums = dict(zip(inputs, json.loads(printed)))
    person = Visitor(server)
    turn = person.call("play/join", consent=True)
    same(turn["total"], len(inputs))
    for attempt in range(len(inputs)):
        level = turn["scene"]["level"]
        fields = {"level": turn["level"], "inputs": inputs[level], "checksum": checksums[level]}
        turn = person.call("play/keep", attempt=f"{attempt:032x}", **fields)


def rate(server):
    """A novice who always chooses the longer play."""
    rater = Visitor(server)
    pair = rater.join(REPLIES | {"mario": "never"})
    while pair["stage"] == "pair":
        a, b = (ticks(pair[side]["scene"]["inputs"]) for side in "ab")
        pair = rater.answer(pair, "a" if a > b else "b" if b > a else "both")


def ticks(inputs):
    return sum(map(int, "".join(c if c.isdigit() else " " for c in inputs).split()))


with Served(*sys.argv[1:]) as first:
    play_every_level(first)
with Served(*sys.argv[1:]) as second:
    for _ in range(20):
        rate(second)
