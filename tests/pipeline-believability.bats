# The believability experiment, at a small size.
load helpers

PIPELINE=$BATS_TEST_DIRNAME/../pipelines/believability

experiment() {
    make -s -C "$ROOT/pipelines" believability SIZE=small "$@"
}

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    command -v gnuplot >/dev/null || skip 'no gnuplot'
    experiment OUT=out BOTS=astar,rules,novice ANSWERS=1605
    export OUT=$BATS_FILE_TMPDIR/out
}

# script NAME FILE...: runs one of the pipeline's awk scripts.
script() {
    awk -f "$PIPELINE/../common/table.awk" -f "$PIPELINE/names.awk" -f "$PIPELINE/$1.awk" "${@:2}"
}

@test "each bot plays the paper's 16 levels" {
    same "$(reccat --columns x_gaps,x_gap_width,x_enemies,x_placement "$OUT/seed-1/plays.tsv" | tail -n +2 | sort | uniq -c |
        awk '$1 == 3 && $2 ~ /^(2|10)$/ && $3 ~ /^[38]$/ && $4 ~ /^1?5$/ && $5 ~ /^[01]$/' | wc -l)" 16
}

@test "the report says at the top and on each figure that it is simulated" {
    grep -m 1 '<aside>' "$OUT/report.html" | grep -q 'no evidence about people'
    for figure in 3 4 5; do grep -q 'no evidence about people' "$OUT/figure$figure.svg"; done
}

@test "the strongest planted effect is recovered, and its opposite would not be" {
    same "$(reccat --where feature=x_left "$OUT/recovery.tsv" | cells verdict | xargs)" 'recovered recovered'
    table 'group utility' 'expert x_left=-1' >opposite.tsv
    same "$(script recovery "$OUT/seed-1/correlations.tsv" opposite.tsv | cells verdict)" 'not recovered'
}

@test "the planted ratings of the check are ranksim's" {
    printf 'group\tutility\tnoise\none\tleft=1 x_jumps^2=-0.5 gaps*kills=0.3\t2\n' >groups.tsv
    reccat --add design=1 --add pred_rating=0 "$OUT/seed-1/plays.tsv" >plays.tsv
    ranksim -q --key play --groups groups.tsv --truth truth.tsv plays.tsv >/dev/null
    paste <(script planted groups.tsv plays.tsv plays.tsv | cells planted) <(cells utility <truth.tsv) |
        awk '($1 - $2 / 2) ^ 2 > 1e-8 { exit 1 } END { exit NR != 48 }'
}

@test "figure 3 counts each showing of a play once" {
    table 'choice rating object_player group' 'a 1 astar expert' 'a 0 rules expert' 'b 0 astar novice' 'b 1 rules novice' \
        'both 1 astar novice' 'both 1 rules novice' 'neither 0 astar novice' 'neither 0 astar novice' >ranks.tsv
    same "$(script shares ranks.tsv | reccat --where player=astar --where group=all --drop player,group,place | tail -n 1 |
        xargs)" '5 0.2 0.2 0.4 0.2'
}

@test "accuracies over seeds are means with t intervals" {
    table 'group curve step count best accuracy' 'all forced 0 18 0 0.1' 'all forced 1 17 1 0.5' 'all forced nested 9 0 0.4' >1.tsv
    sed 's/0\.5/0.7/' 1.tsv >2.tsv
    script accuracy 1.tsv 2.tsv >accuracy.tsv
    same "$(cells 'as in the paper' <accuracy.tsv)" '60.0 ± 127.1%'
    same "$(cells nested <accuracy.tsv)" '40.0 ± 0.0%'
}

@test "the search is checked on as many fresh levels as the design, with the rules that it found" {
    local found
    found=$(reccat --columns 'rule_*' "$OUT/search/found-rules.tsv" | tail -n 1)
    reccat --where player=rules --where design=found "$OUT/fresh.tsv" >fresh.tsv
    same "$(reccat --columns x_gaps,x_gap_width,x_enemies,x_placement fresh.tsv | tail -n +2 | uniq -c | xargs)" "32 $(xargs <<<"$found")"
    same "$(cells id <fresh.tsv | sort -u | grep -c fresh)" 32
}

@test "a gain holds only beyond its interval" {
    table 'player design pred_rating' 'up 1 0' 'up 1 2' 'up found 101' 'up found 101' \
        'flat 1 0' 'flat 1 2' 'flat found 1' 'flat found 3' |
        reccat --add rule_gaps=2 --add rule_gap_width=3 --add rule_enemies=5 --add rule_placement=0 >fresh.tsv
    same "$(script gains fresh.tsv | cells verdict | paste -sd,)" 'holds,does not hold'
}

@test "a served study is analysed from its own plays and answers" {
    [[ -x $PROXYPLAY_BIN/ranksurvey ]] || skip "ranksurvey was left out of the build"
    command -v python3 >/dev/null || skip 'no python3'
    command -v node >/dev/null || skip 'no node'
    unset OUT
    sed -n '1p;2p;7p;12p;17p' "$PIPELINE/design.tsv" >design.tsv
    python3 -B "$ROOT/tests/believability/study.py" OUT=out STUDY=study.db BOTS=astar,rules DESIGN=design.tsv 3>&-
    experiment OUT=out STUDY=study.db BOTS=astar DESIGN=design.tsv SEED=2
    same "$(cells player <out/seed-2/plays.tsv | sort | uniq -c | xargs)" '4 astar 4 person1 4 rules'
    # The raters always chose the longer play, and none of them is an expert.
    same "$(reccat --where feature=x_time out/seed-2/correlations.tsv | reccat --columns group,c | xargs)" 'group c all 1 novice 1'
    grep -q person1 out/figure3.svg
    run ! grep -qi 'simulated' out/report.html
}
