#!/usr/bin/env bash
# Runs the tour's Python and R examples on the files that its shell examples make.
# PYTHON names an interpreter with pandas, torch and safetensors.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
make -s -C "$root"
export PATH=$root/bin:$PATH PIPELINES=$root/pipelines
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

examples() {
    awk -v language="$1" -f "$root/tests/examples.awk" "$root/man/proxyplay-tour.7" >"tour.$1"
    echo "tour.$1"
}

bash -e -o pipefail "$(examples sh)" >/dev/null 2>&1
"${PYTHON:-python3}" "$(examples python)" | tee python.out
Rscript "$(examples R)" | tee R.out

mean=$(recstat --by p1_range --mean score corpus.rec | reccat --where p1_range=long --columns score_mean | tail -1)
grep -qF "${mean:0:6}" python.out
grep -qF "${mean:0:6}" R.out
echo "pandas and R agree with recstat on $mean"
