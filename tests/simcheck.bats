#!/usr/bin/env bats
# shellcheck disable=SC2016,SC2030,SC2031
load helpers

# The game is won with the chance in its column `rate`, or p1_power / (p1_power + p2_power), and lasts about `length`.
setup() {
    start_test
    GAME="awk -f $FIXTURES/search/coin.awk"
    table 'name power' 'ant 10' 'bee 10' 'cat 10' 'dog 10' 'elk 10' 'fox 10' >even.tsv
    sed 's/fox\t10/fox\t25/' even.tsv >uneven.tsv
}

# check STATUS ARGUMENTS...: leaves the records in `out` and the messages in `said`.
check() {
    local status=0
    simcheck --eval "$GAME" "${@:2}" >out 2>said || status=$?
    same "$status" "$1"
}

@test "the status is 0, 3 or 4 for a goal that is met, missed or undecided" {
    check 0 --target win=0.45..0.55 < <(table rate 0.5)
    same "$(cells verdict <out)" met
    between "$(cells sim_win_lo <out)" 0.45 0.5
    between "$(cells sim_win_hi <out)" 0.5 0.55
    check 3 --target win=0.45..0.55 < <(table rate 0.5 0.8)
    same "$(cells verdict <out | xargs)" 'met missed'
    check 4 --target win=0.45..0.55 --budget 100 < <(table rate 0.5)
    same "$(cells verdict <out) $(cells evaluations <out)" 'undecided 100'
    grep -q "about $(cells evaluations_needed <out) more would decide" said
}

@test "a true 0.70 is decided in under 200 matches on average, and a true 0.50 in under 2,500" {
    table 'id rate' {1..20}' 0.7' >far
    check 3 --target win=0.45..0.55 far
    same "$(cells verdict <out | uniq)" missed
    between "$(recstat --mean evaluations out | cells evaluations_mean)" 60 200
    table 'id rate' {1..8}' 0.5' >even
    check 0 --target win=0.45..0.55 even
    between "$(recstat --mean evaluations out | cells evaluations_mean)" 1000 2500
}

@test "a mean is judged in its own units, and a band as it stands" {
    table 'rate length' '0.5 104' >in
    check 3 --target seconds=100 in
    check 0 --target seconds=100 --within seconds=8 in
    check 0 --target seconds=100 --within seconds=8% in
    check 3 --target seconds=90..101 in
    check 0 --target seconds=90..101 --tolerance 0.1 in
}

@test "--each finds the tiers that a pool's average hides" {
    table 'tier rate' 'low 0.1' 'low 0.16' 'high 0.87' 'high 0.87' >tiers
    check 0 --target win=0.4..0.6 --pool tiers
    grep -q 'the average hides parts that clearly miss the goal: tiers:2 gave win' said
    check 3 --target win=0.7.. --each tier tiers
    same "$(cells verdict <out | xargs)" 'missed missed met met'
    grep -q '^simcheck: tier low: missed' said
}

@test "a roster's strong character is named early, and its journal is a log of the matches" {
    check 3 --roster uneven.tsv --overall 0.35..0.65 --journal journal </dev/null
    same "$(cells verdict <out | xargs)" 'met met met met met missed'
    # The fox wins 25 / 35, and the others (4 / 2 + 10 / 35) / 5.
    between 0.714 "$(cells sim_win_lo <out | tail -n 1)" "$(cells sim_win_hi <out | tail -n 1)"
    between 0.457 "$(cells sim_win_lo <out | head -n 1)" "$(cells sim_win_hi <out | head -n 1)"
    same "$(matchstat -q journal | cells name | head -n 1)" fox
    check 0 --roster even.tsv --overall 0.35..0.65 </dev/null
}

@test "a first-mover's advantage does not count for or against any character" {
    GAME="$GAME -v first=3"
    check 0 --roster even.tsv --overall 0.4..0.6 --journal journal </dev/null
    same "$(cells verdict <out | uniq -c | xargs)" '6 met'
    near "$(recstat --mean win journal | cells win_mean)" 0.75 0.05
}

@test "pairs are judged by --matchups, or by their row of --matrix" {
    head -n 3 uneven.tsv >three
    tail -n 1 uneven.tsv >>three
    table 'name other win' 'fox ant 0.6..0.85' >matrix
    check 3 --roster three --matchups 0.4..0.6 --matrix matrix </dev/null
    same "$(reccat --columns name,other,verdict out | tail -n +2 | xargs)" 'fox ant met ant bee met bee fox missed'
}

@test "an empty cell of --matrix is not passed over in silence, unless it is a mirror match" {
    printf '%s\n' name,other,win ant,ant, ant,bee, ant,fox,0.2..0.8 >matrix
    simcheck --eval "$GAME" --roster even.tsv --matrix matrix </dev/null >out 2>said
    grep -F 'matrix: win is empty in 1 of its 3 rows' said
    same "$(cells other <out)" fox
}

@test "teams are drawn at random, and every member gets the result" {
    sed 's/fox\t10/fox\t200/' even.tsv >giant
    check 3 --roster giant --team 2 --overall 0.25..0.75 --journal journal </dev/null
    same "$(reccat --where verdict=missed out | cells name)" fox
    [[ $(cells p1_name <journal | head -n 1) == ???'|'??? ]]
}

@test "the manual's CI script passes a fair roster, fails an unfair one, and writes JUnit XML" {
    sed -n '/ci-script/,/^\.Ed/p' "$ROOT/man/simcheck.1" | sed '/^\./d; s/\\e/\\/' >balance.sh
    [[ $(awk -W version 2>&1 </dev/null || true) != *mawk* ]] || GAME=${GAME/awk/awk -W interactive}
    printf '%s\n' '#!/bin/sh' "exec $GAME" >game
    chmod +x game
    reccat --csv even.tsv >heroes.csv
    sh balance.sh
    grep -q 'tests="6" failures="0" errors="0" skipped="0"' balance.xml
    sed 's/fox/<f\&x>/' uneven.tsv | reccat --csv >heroes.csv
    run -1 sh balance.sh
    grep -A 1 'name="&#60;f&#38;x&#62;"' balance.xml | grep >/dev/null '<failure message="missed: '
    same "$(cells verdict <balance.tsv | tail -n 1)" missed
}

@test "a larger budget plays none of the journal's matches again, and gives the verdict of one long run" {
    table rate 0.5 >in
    check 0 --target win=0.4..0.6 in
    mv out whole
    check 4 --target win=0.4..0.6 --journal journal --budget 100 in
    check 0 --target win=0.4..0.6 --journal journal in
    cmp out whole
    same "$(($(wc -l <journal) - 1))" "$(cells evaluations <out)"
}

@test "the built-in games are checked without an engine, whatever the threads" {
    levelcat "$ROOT/pipelines/levels/arena.txt" | classgen --p1 heavy --p2 scout >unfair
    run -3 simcheck -j1 -o one unfair
    run -3 simcheck -j3 -o three unfair
    cmp one three
    between "$(cells sim_score <one)" 0.7 0.85
    same "$(simcheck -g platformer --target won=0.8.. </dev/null | cells verdict)" met
}

@test "an illegal design has missed" {
    check 3 --target win=0.5 < <(table rate 2)
    grep -q 'the engine says that this design is not valid' said
}

@test "wrong calls and bad data are named" {
    refuses 2 'nothing to aim at' simcheck --eval "$GAME" </dev/null
    refuses 2 'are about a --roster' simcheck --eval "$GAME" --overall 0.5 </dev/null
    refuses 2 'it must allow 0.5' simcheck --eval "$GAME" --roster even.tsv --matchups 0.6..0.7 </dev/null
    refuses 2 'for 50% write 0.5' simcheck --eval "$GAME" --roster even.tsv --overall 50 </dev/null
    refuses 1 'take 8 characters' simcheck --eval "$GAME" --roster even.tsv --team 4 </dev/null
    refuses 1 'nothing was checked' simcheck --eval "$GAME" --target win=0.5 <(echo rate)
    table 'name other win' 'ant fxo 0.6' >matrix
    refuses 1 'matrix:2: ' simcheck --eval "$GAME" --roster even.tsv --matrix matrix </dev/null
    table 'name other win' 'ant fox high' >matrix
    refuses 1 'matrix:2: "high" is not a win rate' simcheck --eval "$GAME" --roster even.tsv --matrix matrix </dev/null
}
