#!/usr/bin/env bash
# Installs the tools from the tarball with gcc and from a clone with clang, with warnings as errors,
# deletes each source, and runs the main job and a pipeline from another folder.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# try NAME COMPILER: the source is in the folder NAME.
try() (
    make -s -C "$1" install CC="$2" CFLAGS='-O2 -Werror' PREFIX="$work/$1-prefix" >/dev/null
    rm -rf "$1"
    export PATH=$work/$1-prefix/bin:/usr/bin:/bin
    unset PROXYPLAY_BIN
    pipelines=$work/$1-prefix/share/proxyplay/pipelines
    mkdir "$1-user"
    cd "$1-user"
    levelgen -n 1000 | classgen --swap | simmatch | tee matches.tsv | featurize -b | cnntrain -q --epochs 3 >shooter.model
    levelcat "$pipelines/levels/arena.txt" | gaevolve -q -m shooter.model --target duration=300 | tf2match |
        reccat --columns id,p1_tf2,p2_tf2,sim_duration,sim_score,reached
    make -s -C "$pipelines" balance LEVEL="$pipelines/levels/arena.txt" SIZE=small 2>/dev/null
    test -s build/balance/report.html
)

mkdir tarball
tar -xf "$root/$(make -s -C "$root" dist)" -C tarball --strip-components=1
try tarball gcc
git clone --quiet "file://$root" clone
try clone clang
cmp tarball-user/matches.tsv clone-user/matches.tsv
echo 'both installations work, and simulate the same bytes'
