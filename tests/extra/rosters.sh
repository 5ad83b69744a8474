#!/usr/bin/env bash
# rosterevolve on made-up games whose win rates are known exactly, and on the shooter: the figures of
# pipelines/README.md. The arguments pick among: thirty large matrix each verdicts breakpoints shooter.
# SEEDS lists the seeds.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
export PATH=${PROXYPLAY_BIN:-$root/bin}:$PATH
game="$(command -v mawk || echo awk) -f $root/tests/fixtures/roster-game.awk"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
$game -v space=1 >space

# balance MATCHES OPTION...: the budget all goes to the search, since the true rates are known.
balance() {
    rosterevolve -q --seed "$seed" --roster roster --space space --eval "$game" --budget $(($1 + 2)) --verify 2 \
        --changes changes "${@:2}" </dev/null >out 2>said
}

# miss ROSTER [AWK_OPTION...]: the root mean square miss from 50%.
miss() {
    $game -v rates=1 "${@:2}" "$1" | awk 'NR > 1 { sum += ($2 - 0.5) ^ 2 } END { printf "%.4f", sqrt(sum / (NR - 1)) }'
}

overall() {
    $game -v make="$1" -v broken=$(($1 / 3)) -v seed="$seed" >roster
    balance $((400 * $1))
    echo "miss $(miss roster) to $(miss out) (the limit is 0.0177), changing $(($(wc -l <changes) - 1)) values"
}
thirty() { overall 30; }
large() { overall 300; }

# The hidden roster has the same characters with other values.
matrix() {
    $game -v make=6 -v seed="$seed" >roster
    $game -v make=6 -v seed=$((seed + 100)) | cut -f 1-5 | paste - <(cut -f 6- roster) | $game -v pairs=1 >wanted
    balance 24000 --matrix wanted
    gap() { $game -v pairs=1 "$1" | paste - wanted | awk 'NR > 1 && $3 - $6 > most { most = $3 - $6 } END { printf "%.3f", most }'; }
    echo "largest gap $(gap roster) to $(gap out)"
}

each() {
    $game -v make=10 -v broken=3 -v seed="$seed" >roster
    printf 'bot\nweak\nstrong\n' >bots
    balance 24000 --each bot bots
    echo "weak bot $(miss roster -v bot=weak) to $(miss out -v bot=weak), strong $(miss roster -v bot=strong) to $(miss out -v bot=strong)"
}

# The edges of the band lie among the true rates, and nothing that matters may change.
verdicts() {
    $game -v make=40 -v broken=40 -v seed="$seed" >roster
    rosterevolve -q --seed "$seed" --roster roster --space space --vary color --eval "$game" --overall 0.35..0.65 \
        --budget 21000 --verify 20000 </dev/null 2>said | reccat --columns verdict | paste - <($game -v rates=1 roster) |
        awk 'NR > 1 { inside = $3 >= 0.35 && $3 <= 0.65; n[$1]++; wrong += ($1 == "met" && !inside) || ($1 == "missed" && inside) }
            END { print n["met"] + 0, "met,", n["missed"] + 0, "missed,", n["undecided"] + 0, "undecided,", wrong + 0, "wrong" }'
}

breakpoints() {
    local game=${game/roster-game.awk/breakpoint-game.awk}
    $game -v make=5 -v seed="$seed" >roster
    $game -v space=1 >steps
    rosterevolve -q --seed "$seed" --roster roster --space steps --eval "$game" --matchups 0.4..0.6 --budget 60002 --verify 2 \
        --changes changes </dev/null >out 2>said
    worst() { $game -v pairs=1 "$1" | awk 'NR > 1 && $3 > most { most = $3 } END { printf "%.3f", most }'; }
    echo "worst matchup $(worst roster) to $(worst out), changing $(($(wc -l <changes) - 1)) values"
}

shooter() {
    levelcat -q "$root/pipelines/levels/outpost.txt" | rosterevolve -q --seed "$seed" --matchups 0.4..0.6 --report report \
        --changes changes >out 2>said
    reccat --if 'not empty(other) and name < other' report | recstat --min sim_win --max sim_win --sum reached | tr '\t\n' ' '
    echo "changing $(($(wc -l <changes) - 1)) values"
}

(($#)) || set -- thirty large matrix each verdicts breakpoints shooter
for part; do
    for seed in ${SEEDS:-1 2 3 4 5}; do
        echo "$part, seed $seed: $("$part")"
    done
done
