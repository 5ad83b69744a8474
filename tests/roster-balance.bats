#!/usr/bin/env bats
# rosterevolve on a game of the user's own, whose true win rates are known.
# shellcheck disable=SC2016
load helpers

setup() {
    start_test
    GAME="$(command -v mawk || echo awk) -f $FIXTURES/roster-game.awk"
    $GAME -v space=1 >space
    $GAME -v make=8 -v broken=2 >roster
}

balance() {
    rosterevolve -q --roster roster --space space "$@" </dev/null
}

# worst ROSTER [AWK_OPTION...]: the largest true miss from 50% against the field.
worst() {
    $GAME -v rates=1 "${@:2}" "$1" | awk 'NR > 1 { d = $2 > 0.5 ? $2 - 0.5 : 0.5 - $2; if (d > most) most = d } END { print most }'
}

# of NAME COLUMN FILE
of() {
    reccat --where "name=$1" "$3" | cells "$2"
}

@test "broken characters are fixed by one useful value each, and fair ones are left alone" {
    between "$(worst roster)" 0.12 0.3
    balance --eval "$GAME" --overall 0.45..0.55 --budget 9000 --changes changes --journal journal >out
    between "$(worst out)" 0 0.04
    same "$(cells name <changes | xargs)" 'c1 c2'
    same "$(cells parameter <changes | sed -E 's/hp|damage|cost/useful/' | xargs)" 'useful useful'
    same "$(of c1 from changes) $(of c1 to changes)" \
        "$(of c1 "$(of c1 parameter changes)" roster) $(of c1 "$(of c1 parameter changes)" out)"
    same "$(cut -f 1-8 out | tail -n 6)" "$(tail -n 6 roster)"
    same "$(cells hp <out | grep -c '0$')" 8
    # The check is of the roster that was printed, and the journal is a match log.
    same "$(reccat --where phase=check --where p1_name=c1 journal | cells p1_hp | uniq)" "$(of c1 hp out)"
    reccat --where phase=check journal | matchstat -q >rates
    near "$(of c3 win_rate rates)" "$(of c3 sim_win out)" 0.0001
    same "$(cells sim_matches <out | sort -u | awk '$1 < 745 || $1 > 755' | wc -l) $(of c1 evaluations out)" '0 9000'
    same "$(classgen --roster out </dev/null | sed -n 1p)" "$(classgen --roster roster </dev/null | sed -n 1p)"
}

@test "a character that is stuck at a bound is named, and does not drag the others" {
    $GAME -v make=12 | awk -v OFS='\t' '$1 == "c1" { $6 -= 2 } 1' >roster
    table 'name min max step' 'hp 200 400 10' >space
    balance --eval "$GAME" --overall 0.42..0.58 --budget 6000 --changes changes >out 2>said
    same "$(cut -f 1,3 changes | tail -n +2 | xargs)" 'c1 hp 400'
    same "$(of c1 verdict out) $(of c1 reached out) $(of c1 balance_note out)" 'missed 0 stuck at a bound: hp 400'
    grep -qE 'c1 wins [0-9]+%; stuck at a bound: hp 400' said
}

@test "the others come to a locked character, within --vary, --max-changes and the space's change" {
    $GAME -v make=4 -v broken=1 >roster
    balance --eval "$GAME" --lock C1 --vary damage,cost --max-changes 1 --budget 6000 --changes changes >out
    between "$(worst out)" 0 0.06
    same "$(cells name <changes | xargs) $(cells hp <out | xargs)" "c2 c3 c4 $(cells hp <roster | xargs)"
    table 'name min max change' 'damage 15 100 5%' >space
    balance --eval "$GAME" --budget 1500 --journal journal >out 2>said
    today=$(of c1 damage roster)
    between "$(of c1 damage out)" "$(awk "BEGIN { print 0.95 * $today - 1e-9 }")" "$(awk "BEGIN { print 0.96 * $today }")"
    near "$(reccat --where p1_name=c1 journal | cells p1_damage | sort -g | tail -n 1)" "$today" "0.0501 * $today"
}

@test "no design that breaks a constraint reaches the engine, even where today's does" {
    limit=$(($(of c2 hp roster) * $(of c2 damage roster)))
    balance --eval "$GAME" --constraint "hp * damage <= $limit" --budget 6000 --journal journal >out
    between "$(reccat --compute 'x = hp * damage' roster | cells x | sort -g | tail -n 1)" $((limit + 1)) 99999
    between "$(reccat --compute 'x = max(p1_hp * p1_damage, p2_hp * p2_damage)' journal | cells x | sort -g | tail -n 1)" 1 "$limit"
    between "$(worst out)" 0 0.08
    refuses 1 "breaks the constraint 'hp < knack', and no allowed change" balance --eval "$GAME" --constraint 'hp < knack'
}

@test "designs that the engine calls invalid are avoided, and never returned" {
    top=$(($(of c2 hp roster) + 20))
    cat >picky <<END
tee asked | $GAME >answers
paste answers asked | awk -F '\t' -v OFS='\t' '
    NR == 1 { for (i = NF; i > 0; i--) at[\$i] = i; print "candidate", "win", "valid"; next }
    { bad = (\$at["p1_name"] == "c2" && \$at["p1_hp"] > $top) || (\$at["p2_name"] == "c2" && \$at["p2_hp"] > $top)
      print \$1, (bad ? "" : \$2), !bad }'
END
    balance --eval 'sh picky' --budget 6000 --journal journal >out
    between "$(of c2 hp out)" 100 "$top"
    between "$(worst out)" 0 0.07
    between "$(reccat --where valid=0 journal | wc -l)" 2 300
}

@test "a matrix that some roster has is met" {
    $GAME -v make=3 >roster
    awk -v OFS='\t' 'NR == 2 { $2 += 150 } NR == 3 { $3 += 20 } NR == 4 { $4 = 8 } 1' roster | $GAME -v pairs=1 >matrix
    gap() { $GAME -v pairs=1 "$1" | paste - matrix | awk 'NR > 1 && $3 - $6 > most { most = $3 - $6 } END { print most }'; }
    between "$(gap roster)" 0.15 0.6
    balance --eval "$GAME" --matrix matrix --budget 6000 --report report >out
    between "$(gap out)" 0 0.06
    near "$(reccat --where name=c1 --where other=c3 report | cells sim_win)" "$(sed -n 3p matrix | cut -f 3)" 0.1
}

# A game in which a kill takes a whole number of hits.
use_breakpoints() {
    GAME=${GAME/roster-game.awk/breakpoint-game.awk}
    $GAME -v space=1 >space
    $GAME -v make=4 >roster
}

worst_matchup() {
    $GAME -v pairs=1 "$1" | recstat --max win | cells win_max
}

@test "matchups are met in a game with breakpoints, by a roster that was played" {
    use_breakpoints
    between "$(worst_matchup roster)" 0.75 1
    balance --eval "$GAME" --matchups 0.4..0.6 --budget 30010 --verify 10 --journal journal >out
    between "$(worst_matchup out)" 0.5 0.58
    played=$(reccat --where phase=search --where p1_name=c1 --where p2_name=c2 journal |
        reccat --if "p1_hp = $(of c1 hp out) and p1_damage = $(of c1 damage out) and p1_rate = $(of c1 rate out)" \
            --if "p2_hp = $(of c2 hp out) and p2_damage = $(of c2 damage out) and p2_rate = $(of c2 rate out)" | wc -l)
    between "$played" 40 2500
}

@test "with breakpoints too, the limits on a patch hold and a journal resumes" {
    use_breakpoints
    options=(--eval "$GAME" --matchups 0.4..0.6 --overall 0.45..0.55 --lock c1 --max-changes 2 --constraint 'hp <= 260'
        --budget 20010 --verify 10 --journal journal)
    balance "${options[@]}" --changes changes >out
    between "$(worst_matchup out)" 0.5 0.7
    same "$(cut -f 1-6 out | sed -n 2p)" "$(sed -n 2p roster)"
    between "$(recstat --by name changes | recstat --max n | cells n_max)" 1 2
    between "$(recstat --max p1_hp journal | cells p1_hp_max)" 100 260
    head -n 15000 journal >part && mv part journal
    balance "${options[@]}" | cmp - out
}

@test "a band may have an open end, as in simcheck" {
    balance --eval "$GAME" --matchups ..0.75 --budget 1500 | cmp - <(balance --eval "$GAME" --matchups 0.25..0.75 --budget 1500)
}

@test "--each holds a roster for both bots, or names those that one value cannot serve" {
    $GAME -v make=3 >roster
    table bot weak strong >bots
    between "$(worst roster -v bot=weak)" 0.08 0.3
    balance --eval "$GAME" --each bot --overall 0.45..0.55 --budget 9000 bots >out
    between "$(worst out -v bot=weak)" 0 0.055
    between "$(worst out -v bot=strong)" 0 0.055
    balance --eval "$GAME" --each bot --vary cost --budget 3000 bots >out 2>said
    grep -qE 'no one value was found that serves both bot (weak|strong) \([0-9]+% wins\) and bot' said
    balance --eval "$GAME" --overall 0.44..0.56 --vary cost --budget 6000 --verify 5000 bots >out 2>said
    grep -q 'fair only on average' said
}

@test "teams are balanced, and a target for the length of a match is held too" {
    balance --eval "$GAME" --team 2 --budget 5000 --verify 500 >out
    between "$(worst out)" 0 0.07
    balance --eval "$GAME" --target turns=20 --within turns=1 --budget 6000 >out
    between "$(worst out)" 0 0.09
    same "$(cells sim_turns <out | awk '$1 > 19 && $1 < 21' | wc -l)" 8
}

@test "a choice is changed where it is the fix, and an empty cell stays empty" {
    table 'name weapon mana' 'a sword 5' 'b stick _' 'c sword 7' 'd sword 1' >roster
    table 'name min max choices' 'weapon _ _ stick|sword|axe' 'mana 0 9 _' >space
    cat >game.awk <<'END'
BEGIN { FS = OFS = "\t"; power["stick"] = 1; power["sword"] = 3; power["axe"] = 9 }
NR == 1 { print "candidate", "win"; next }
{ print $7, ($8 % 1000 / 1000 < power[$2] / (power[$2] + power[$5])) }
END
    balance --eval 'awk -f game.awk' --overall 0.4..0.6 --budget 3000 >out
    same "$(cut -f 1-3 out)" "$(sed s/stick/sword/ roster)"
}

@test "--eval, --worker and --ask give the same bytes, whatever the order of the contexts" {
    table map forest desert >maps
    flags=(--budget 600 --rounds 3)
    balance --eval "$GAME" "${flags[@]}" maps >expected
    table map desert forest >maps
    balance --worker "${GAME/mawk/mawk -W interactive}" --workers 2 "${flags[@]}" maps | cmp - expected
    for call in {1..9}; do
        code=0
        balance --journal journal --ask todo --tell results "${flags[@]}" maps >told 2>said || code=$?
        ((code == 4)) || break
        $GAME <todo >results
    done
    same "$call $code $(wc -l <told)" '5 0 9'
    cmp told expected
}

@test "a search that is killed at a random moment resumes to the same roster, and a larger one starts from its journal" {
    flags=(-q --roster roster --space space --budget 1500 --journal journal --replay 0 --eval "tee -a asked | sh engine")
    echo "$GAME" >engine
    rosterevolve "${flags[@]}" </dev/null >expected
    rm journal asked
    cut=$((20 + RANDOM % 1400))
    echo "killed after $cut matches"
    echo "cat >batch; if [ \$(wc -l <asked) -lt $cut ]; then $GAME <batch; else head -n 9 batch | $GAME; : >stalled; exec sleep 600; fi" >engine
    rosterevolve "${flags[@]}" </dev/null >out 3>&- &
    for _ in {1..1200}; do
        [[ -e stalled ]] && break
        sleep 0.05
    done
    kill -9 $!
    wait $! || true
    echo "$GAME" >engine
    rosterevolve "${flags[@]}" </dev/null | cmp - expected
    same "$(wc -l <journal)" 1501
    rosterevolve "${flags[@]}" --budget 4500 </dev/null >out
    same "$(wc -l <journal) $(cells id <journal | sort -u | wc -l)" '4501 4500'
}

@test "an old log starts the search" {
    classgen --roster roster --all </dev/null | simmatch --eval "$GAME" -r 150 | reccat --columns p1_name,p2_name,win >log
    rosterevolve --roster roster --space space --eval "$GAME" --logs log --overall 0.45..0.55 --budget 2000 --verify 100 \
        --changes changes </dev/null >out 2>said
    grep -q 'log: took 8400 matches, and left out 1200 records' said
    same "$(cells name <changes | uniq | xargs)" 'c1 c2'
    between "$(worst out)" 0 0.07
}

@test "a name in an old log that looks like one of the roster draws a warning" {
    table 'p1_name p2_name win' 'c1 c2 1' 'c3 ｃ４ 0' 'c3 retired 0' >log
    rosterevolve -q --roster roster --space space --eval "$GAME" --logs log --budget 200 </dev/null >out 2>said
    same "$(grep 'look alike' said | cut -d '"' -f 2,4)" 'c4"ｃ４'
}

@test "a flawed model proposes, and the engine corrects it" {
    balance --surrogate "$GAME -v predict=1" --no-verify --budget 3000 >trusted
    near "$(of c1 pred_win trusted)" 0.5 0.03
    balance --surrogate "$GAME -v predict=1" --eval "$GAME" --budget 6000 >out
    between "$(worst out)" 0 0.06
    near "$(of c1 pred_win out)" 0.5 0.12
}

@test "a model file of old matches balances the roster with no engine" {
    table 'name hp' 'a 200' 'b 300' 'c 300' 'd 400' >roster
    table 'name min max step' 'hp 100 500 10' >space
    table 'name min max' 'p1_hp 100 500' 'p2_hp 100 500' >inputs
    awk -v OFS='\t' 'BEGIN { print "p1_hp", "p2_hp", "win"
        for (a = 100; a <= 500; a += 20) for (b = 100; b <= 500; b += 20) print a, b, 0.5 + (a - b) / 1000 }' |
        featurize --space inputs | cnntrain -q --arch linear --target win:0:1 >model
    same "$(balance -m model --no-verify --budget 6000 | cells hp | xargs)" '300 300 300 300'
}

@test "a game of nothing but draws is not called fair" {
    balance --eval 'reccat --add win=0.5' --overall 0.3..0.7 --budget 600 >out 2>said
    same "$(cells reached <out | uniq) $(cells verdict <out | uniq)" '0 undecided'
    grep -q 'nearly all its matches are draws' said
}

@test "the shooter's classes are balanced by their win rates" {
    levelcat "$ROOT/pipelines/levels/arena.txt" >level
    table 'name hp speed damage accuracy rof clip bullets range' 'tank 300 80 20 0.7 4 40 1 medium' \
        'runner 170 120 20 0.7 4 40 1 medium' >classes
    rate() { classgen --roster "$1" --all --p1 tank --swap level | reccat --if 'p1_name != p2_name' | simmatch -s 9 -r 150 |
        reccat --compute 'tank = if(swap, 1 - win, win)' | recstat --mean tank | cells tank_mean; }
    between "$(rate classes)" 0.72 1
    rosterevolve -q --roster classes --matchups 0.4..0.6 --budget 1500 --rounds 10 level >out
    near "$(rate out)" 0.5 0.15
    same "$(cells range <out | uniq) $(of tank worst_pairing out)" 'medium tank against runner'
}

@test "wrong calls and bad files are named" {
    wrong() { refuses "$1" "$2" balance --eval "$GAME" "${@:3}"; }
    wrong 2 'it must include 0.5' --overall 0.6
    wrong 2 '--overall is "50%"' --overall 50%
    wrong 2 'with --team, use --overall' --team 2 --matchups 0.4..0.6
    wrong 2 'the nearest name is c1' --lock cc1
    wrong 2 'give at least 24' --budget 10
    wrong 2 'and not --target' --target win=0.5
    wrong 1 'there is no column bot' --each bot
    table 'name other win' 'c1 c2 0.7' 'c2 c1 0.7' >matrix
    wrong 1 'matrix:3: c2 cannot win 0.7 against c1' --matrix matrix
    refuses 1 'the engine gave win 2' balance --eval 'reccat --add win=2'
    refuses 2 'give your game with --eval' balance
    refuses 2 'give --space' rosterevolve --roster roster --eval "$GAME" </dev/null
    table 'name min max' 'mana 0 9' >space
    wrong 1 'there is no column mana'
}
