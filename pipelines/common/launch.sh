#!/usr/bin/env bash
# launch.sh MAKE NAME[/PART]: runs a pipeline's Makefile in the user's own folder, so that a relative
# path means the same in a variable (LEVEL=arena.txt) and in a command (SIMMATCH=./engine).
set -euo pipefail
make=$1 name=${2%%/*} part=
if [[ $2 == */* ]]; then part=${2#*/}; fi

# Make's one-letter flags. Only stage.sh knows what is out of date, so it answers -n, -q and -B.
letters=${MAKEFLAGS%% *}
if [[ $letters == -* ]]; then letters=; fi
MAKEFLAGS=${letters//[nq]/}${MAKEFLAGS#"$letters"}
if [[ $letters == *B* ]]; then export PIPELINE_FORCE=1; fi

if [[ $letters == *[nq]* ]]; then
    PIPELINE_PLAN=$(mktemp)
    export PIPELINE_PLAN
    trap 'rm -f "$PIPELINE_PLAN"' EXIT
    if [[ $letters == *q* ]]; then exec >/dev/null; fi
elif [[ -z ${PROXYPLAY_BIN:-} && -f ../bin/reccat.c ]]; then
    env -u MAKEFLAGS -u MAKELEVEL "$make" --silent -C .. >&2
fi

makefile=$(realpath --relative-base="$PIPELINE_CALLER" "$name/Makefile")
if [[ $makefile == *[[:space:]]* ]]; then makefile=$(realpath --relative-to="$PIPELINE_CALLER" "$makefile"); fi
if [[ $makefile == *[[:space:]]* ]]; then
    echo "$name: make cannot read '$makefile' for the space in its path; run it from a folder nearer to it" >&2
    exit 2
fi
"$make" -C "$PIPELINE_CALLER" -f "$makefile" ${part:+"$part"}
[[ $letters != *q* || ! -s $PIPELINE_PLAN ]]
