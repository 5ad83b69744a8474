load helpers

TUNE=$ROOT/pipelines/tune

tune() {
    make -s -C "$ROOT/pipelines" tune OUT="$PWD/out" "$@"
}

boss() {
    tune SPACE="$TUNE/space.csv" GAME="awk -f $TUNE/boss.awk" "$@"
}

# played DESIGN OUTCOME: its mean in 1,000 matches that no tool chose.
played() {
    reccat --cross <(echo candidate; seq 1000) --compute 'id = candidate * 7919' "$1" | awk -f "$TUNE/boss.awk" |
        recstat --mean "$2" | cells "$2_mean"
}

@test "the made-up fight is mended, and the page says how" {
    tune BUDGET=400
    between "$(played out/design.tsv won)" 0.5 0.75
    near "$(played out/design.tsv minutes)" 6 0.5
    same "$(cells before_verdict <out/outcomes.tsv | sort -u)" missed
    near "$(reccat --where outcome=minutes out/outcomes.tsv | cells before_mean)" "$(played "$TUNE/today.csv" minutes)" 0.5
    damage=$(cells boss_damage <out/design.tsv)
    tr -d '\n' <out/report.html | grep >/dev/null -E "boss_damage</td><td[^>]*>42</td><td[^>]*>$damage<"
    same "$(grep -c '<h2' out/report.html) $(grep -c '<svg' out/report.html)" '5 2'
    run -1 grep -E '\{\{|\bnan\b' out/report.html
}

@test "a larger budget starts from the matches so far" {
    boss GOAL='minutes=5' BUDGET=60 CHECK=50
    boss GOAL='minutes=5' BUDGET=120 CHECK=50
    between "$(reccat --where phase!=effects out/journal.tsv | sed 1d | wc -l)" 84 120
    near "$(played out/design.tsv minutes)" 5 0.6
}

@test "WORKERS starts the game once for each tool, and gives the same design" {
    game="awk -f $TUNE/boss.awk"
    awk -W version 2>&1 </dev/null | grep >/dev/null mawk && game="awk -W interactive -f $TUNE/boss.awk"
    tune SPACE="$TUNE/space.csv" GAME="echo >>$PWD/batches; $game" GOAL='minutes=5' SIZE=small
    mv out by-batch
    tune SPACE="$TUNE/space.csv" GAME="echo >>$PWD/workers; $game" GOAL='minutes=5' SIZE=small WORKERS=1
    cmp by-batch/design.tsv out/design.tsv
    between "$(wc -l <workers)" 1 3
    between "$(wc -l <batches)" 8 100
}

@test "a goal out of reach is called missed" {
    boss GOAL='minutes=100' SIZE=small
    grep -q 'The goal is missed' out/report.html
    between "$(cells mean <out/outcomes.tsv)" 8 20
}

@test "maps are averaged, or judged each, and an extreme gets no verdict" {
    table 'map skill' 'ice 0.2' 'cave 0.9' >maps.tsv
    boss GOAL='--target minutes=4..8 --each map' MAPS=maps.tsv TODAY="$TUNE/today.csv" SIZE=small
    same "$(cells part <out/outcomes.tsv | xargs)" 'ice cave'
    boss GOAL='--maximize minutes' MAPS=maps.tsv SIZE=small
    same "$(cells part <out/outcomes.tsv)" all
    between "$(cells mean <out/outcomes.tsv)" 8 20
    grep -q 'there is no verdict' out/report.html
}

@test "a missing setting or a table of several designs is named" {
    refuses 2 'give all of SPACE, GAME and GOAL' tune SPACE=space.csv
    reccat "$TUNE/today.csv" "$TUNE/today.csv" >two.tsv
    same "$(cells potions <two.tsv | xargs)" '2 2'
    refuses 2 'TODAY must hold one design' boss GOAL=won=0.5 TODAY=two.tsv
}
