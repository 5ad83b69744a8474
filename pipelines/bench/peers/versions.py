"""Prints the versions of the peers' packages, as a row of name and value."""

from importlib import import_module
from importlib.util import find_spec

PACKAGES = {"torch": "PyTorch", "numpy": "NumPy", "sklearn": "scikit-learn"}
found = [f"{name} {import_module(module).__version__}" for module, name in PACKAGES.items() if find_spec(module)]
print("peers", ", ".join(found), sep="\t")
