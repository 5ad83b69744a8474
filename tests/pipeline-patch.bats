#!/usr/bin/env bats
load helpers

patch() {
    make -s -C "$ROOT/pipelines" patch SIZE=small "$@"
}

@test "the made-up game's ogre and mage are found and fixed, and the page says so first" {
    patch
    cd build/patch
    same "$(reccat --if 'before_verdict == "strong" or before_verdict == "weak"' notes.tsv | cells name | xargs)" 'ogre mage'
    between "$(cells miss <before.miss.tsv)" 0.13 0.2
    between "$(cells miss <after.miss.tsv)" 0 0.04
    grep -qE 'Before the patch, ogre \(7[0-9]%\) and mage \([12][0-9]%\) are clearly outside 45% to 55% of wins' report.html
    grep -qE '<strong>ogre</strong>: (hp 520|damage 80|speed 55) to [0-9]+; 7[0-9]% to (4[5-9]|5[0-5])%' report.html
    same "$(reccat roster.csv | sed -n 1,2p)" "$(reccat "$ROOT/pipelines/patch/heroes.csv" | sed -n 1,2p)"
}

@test "with --matchups the page shows every pairing, before and after" {
    patch GOAL='--lock knight --matchups 0.35..0.65'
    cd build/patch
    same "$(sed 1d matchups.tsv | wc -l)" 15
    wins=$(reccat --if 'p1_name = "ogre" and p2_name = "mage" or p1_name = "mage" and p2_name = "ogre"' \
        --compute 'won = if(p1_name = "ogre", win, 1 - win)' after.matches.tsv | recstat --mean won | cells won_mean)
    near "$(reccat --where name=ogre --where other=mage matchups.tsv | cells after_rate)" "$wins" 0.001
    grep -q 'ogre against mage' report.html
    grep -qE 'Of the 15 matchups, [6-9] were clearly outside 35% to 65%, and 0 are now' report.html
}

@test "a game of the user's own gets workers, teams, and a list of what could not be fixed" {
    game="awk -f $FIXTURES/roster-game.awk"
    awk -W version 2>&1 </dev/null | grep >/dev/null mawk && game="awk -W interactive -f $FIXTURES/roster-game.awk"
    $game -v make=6 | awk -v OFS='\t' '$1 == "c1" { $6 -= 2.5 } 1' >heroes.tsv
    table 'name min max step' 'hp 200 400 10' >stats.tsv
    patch ROSTER=heroes.tsv SPACE=stats.tsv GAME="$game" WORKERS=2 TEAM=2 OUT=out
    grep -qE '<strong>c1</strong> wins [0-9]+%: stuck at a bound: hp 400' out/report.html
    same "$(reccat --where name=c1 out/roster.tsv | cells hp)" 400
    refuses 2 'give all of ROSTER, SPACE and GAME' patch ROSTER=heroes.tsv
}

@test "the typical miss leaves out the luck of the matches" {
    table 'name hp' 'a 1' 'b 1' 'c 1' 'd 1' >heroes.tsv
    table 'name min max' 'hp 0 2' >stats.tsv
    # a wins 80%, and so each other 40%: the root mean square miss is 0.173.
    cat >game.awk <<'END'
BEGIN { FS = OFS = "\t" }
NR == 1 { for (i = 1; i <= NF; i++) at[$i] = i; print "candidate", "win"; next }
{ print $at["candidate"], ($at["id"] % 1000 / 1000 < 0.5 + 0.3 * (($at["p1_name"] == "a") - ($at["p2_name"] == "a"))) }
END
    make -s -C "$ROOT/pipelines" patch/before.miss.tsv ROSTER=heroes.tsv SPACE=stats.tsv GAME='awk -f game.awk' MATCHES=4000
    near "$(cells miss <build/patch/before.miss.tsv)" 0.173 0.015
}

@test "the manual's examples run" {
    cp "$ROOT"/pipelines/patch/{heroes.csv,stats.csv,duel.awk} .
    sed -n '/^\.Sh EXAMPLES/,$p' "$ROOT/man/rosterevolve.1" | awk -v language=sh -f "$ROOT/tests/examples.awk" >examples.sh
    bash -e examples.sh >out
    same "$(cells name <patch.tsv | grep -E 'ogre|mage' | uniq | xargs)" 'ogre mage'
}
