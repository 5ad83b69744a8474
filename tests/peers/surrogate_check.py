#!/usr/bin/env python3
"""Holds cnnpredict against the PyTorch filter in proxyplay-surrogate(5). It is no part of `make test`.

Usage: python3 tests/peers/surrogate_check.py [MODEL RECORDS], with the tools on PATH. Without arguments
it trains a model of each kind. Prints the greatest difference of each, as a share of the target's range.
"""

import contextlib
import csv
import io
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from unittest import mock

from safetensors import safe_open

PAGE = Path(__file__).parents[2] / "man" / "proxyplay-surrogate.5"
TOLERANCE = 1e-4
KERNELS = ("portable", "avx2", "avx512")
# Options of levelgen, of featurize and of cnntrain.
CASES = [
    ("", "", "--arch cnn"),
    ("", "", "--arch mlp"),
    ("", "", "--arch perceptron"),
    ("", "", "--arch linear"),
    ("", "--measures --drop-planes all", "--arch wide --mirror score"),
    ("--set width=35 --set height=25", "--drop-planes cover", "--arch wide --mirror score"),
    ("", "", "--arch cnn --mirror score --turn transpose"),
]


def shell(command: str, kernels: str = KERNELS[-1]) -> str:
    environment = os.environ | {"PROXYPLAY_KERNELS": kernels}
    arguments = ["bash", "-o", "pipefail", "-c", command]
    return subprocess.run(arguments, env=environment, stdout=subprocess.PIPE, text=True, check=True).stdout


def predict_by_manual(model: str, records: str) -> str:
    source = PAGE.read_text().split(".Bd -literal -offset 2n\n")[1].split(".Ed\n")[0].replace("\\e", "\\")
    output = io.StringIO()
    with mock.patch.multiple(sys, argv=["predict.py", model], stdin=io.StringIO(records)):
        with contextlib.redirect_stdout(output):
            exec(source, {})
    return output.getvalue()


def column(records: str, name: str) -> list[float]:
    return [float(row[name]) for row in csv.DictReader(io.StringIO(records), delimiter="\t")]


def agrees(label: str, model: str, path: str) -> bool:
    with safe_open(model, "pt") as file:
        targets = json.loads(file.metadata()["targets"])
    theirs = predict_by_manual(model, shell(f"reccat '{path}'"))
    worst = 0.0
    for kernels in KERNELS:
        ours = shell(f"cnnpredict -m '{model}' '{path}'", kernels)
        for target in targets:
            name = "pred_" + target["name"]
            pairs = zip(column(ours, name), column(theirs, name), strict=True)
            worst = max(worst, max(abs(a - b) for a, b in pairs) / (target["max"] - target["min"]))
    print(f"{worst:.1e}\t{label}")
    return worst <= TOLERANCE


def main() -> int:
    if len(sys.argv) == 3:
        return 0 if agrees(sys.argv[1], *sys.argv[1:]) else 1
    results = []
    with tempfile.TemporaryDirectory() as folder:
        model, records = f"{folder}/model", f"{folder}/records"
        for case in CASES:
            shell(f"levelgen -n 100 {case[0]} | classgen --swap | simmatch | featurize {case[1]} > {records}")
            shell(f"cnntrain -q --keep-unfinished --epochs 10 {case[2]} -o {model} {records}")
            results.append(agrees(" ".join(filter(None, case)), model, records))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
