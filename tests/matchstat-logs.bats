#!/usr/bin/env bats
# The layouts of match logs that matchstat reads, and the logs that it refuses.
load helpers

setup() {
    start_test
    awk -v matches=600 -v characters=4 -v players=8 -v side=0.3 -v strength=0.5 -f "$ROOT/pipelines/meta/simulate.awk" |
        awk '$1 != $3 && $2 != $4' >log.tsv
}

# rewritten HEADER ACTION: the log through awk, where a, b are the characters, p, q the players and w the result.
rewritten() {
    echo "$1"
    awk -v OFS=, "NR > 1 { a = \$1; p = \$2; b = \$3; q = \$4; w = \$5; $2 }" log.tsv
}

# agrees 'FLAGS FOR THE PLAIN LOG' FLAGS...: the log on standard input gives the same rates and side.
agrees() {
    local plain
    read -ra plain <<<"$1"
    cat >other.csv
    same "$(matchstat -q "${@:2}" other.csv | cut -f 1-8)" "$(matchstat -q "${plain[@]}" log.tsv | cut -f 1-8)"
    same "$(matchstat -q --table summary "${@:2}" other.csv | cut -f 1-5)" "$(matchstat -q --table summary "${plain[@]}" log.tsv | cut -f 1-5)"
}

@test "each way to write the result gives the same answer" {
    for result in 'w' 'w ? "TRUE" : "false"' '2 - w' '2 * w - 1' 'w ? a : b' 'w ? p : q' 'w ? "1-0" : "0-1"' 'w ? "White" : "Black"' \
        'w ? "W" : "L"'; do
        rewritten white,black,x,y,end "print a, b, p, q, ($result)" | agrees '' --sides white,black --players x,y --result end
    done
    rewritten p1_name,p2_name,end 'print a, b, 1 - w' | agrees --no-players --result end --codes 0,1
}

@test "draws are read in each coding" {
    for case in '1 0 0.5' '1 -1 0' 'ogre mage draw' '1 2 tie' '1-0 0-1 1/2-1/2'; do
        read -r win loss draw <<<"$case"
        table 'p1_name p2_name result count' "ogre mage $win 5" "ogre mage $loss 3" "ogre mage $draw 2" >log.tsv
        same "$(matchstat -q log.tsv | reccat --sort -name | cells win_rate | xargs) $(matchstat -q --table summary log.tsv | cells draws)" '0.6 0.4 2'
    done
}

@test "a result that could be read in two ways is refused until --codes decides" {
    table 'p1_name p2_name winner' '1 2 1' '2 1 1' '2 1 2' '1 2 1' >log.tsv
    refuses 1 'could hold the number of the side that won, or the character that won' matchstat log.tsv
    same "$(matchstat -q --codes character log.tsv | cells win_rate | xargs)" '0.75 0.25'
    table 'p1_name p2_name win' 'a b 1' 'a b 0' 'a b 2' >log.tsv
    refuses 1 'log.tsv:4: win is "2", but by line 3 it holds 1 for a win' matchstat log.tsv
    same "$(matchstat -q --codes 1,2,0 --table summary log.tsv | cells draws)" 1
    refuses 1 'if 0 is really a draw' matchstat <(table 'p1_name p2_name win count' 'a b 1 50' 'a b 0 50' 'a b -1 1')
}

@test "a mirror match whose winner is named by its character counts as a pick and no more" {
    table 'p1_name p2_name winner' 'a b a' 'b a a' 'a b b' 'a a a' | matchstat -q 2>said >out.tsv
    same "$(reccat --columns name,n,win_rate out.tsv | tail -2 | xargs)" 'a 5 0.6667 b 3 0.3333'
    grep -q 'the winner is not known' said
}

@test "winners and losers, counts and a square table give the rates and say nothing of sides" {
    rewritten winner,loser,winner_player,loser_player 'if (w) print a, b, p, q; else print b, a, q, p' | agrees --no-sides
    rewritten x,y 'if (w) print a, b; else print b, a' | agrees '--no-sides --no-players' --sides x,y --winner-first
    rewritten x,y,u,v 'print a, b, w, 1 - w' | agrees '--no-sides --no-players' --sides x,y --wins u,v
    rewritten ,ogre,archer,knight,mage 'wins[w ? a : b, w ? b : a]++ } END { split("mage ogre archer knight", c)
        for (i = 1; i <= 4; i++) print c[i], wins[c[i], "ogre"], wins[c[i], "archer"], wins[c[i], "knight"], wins[c[i], "mage"]' |
        agrees '--no-sides --no-players'
    is_empty "$(matchstat -q --table summary other.csv | cells side_rate)"
}

@test "a count stands for that many matches" {
    rewritten p1_name,p2_name,win,games 'n[a "," b "," w]++ } END { for (k in n) print k, n[k]' | agrees --no-players --count games
    same "$(table 'winner loser count' 'a b 3' 'a b _' | matchstat -q 2>said | cells n | xargs)" '4 4'
    grep -q ':3: an empty count is taken as one match' said
}

@test "teams load from one cell, from several columns, from a column for each character and from participants" {
    awk -v matches=1500 -v characters=6 -v team=2 -v side=0.2 -f "$ROOT/pipelines/meta/simulate.awk" |
        awk -F'[\t|]' 'NR == 1 || ($1 != $2 && $1 != $3 && $1 != $4 && $2 != $3 && $2 != $4 && $3 != $4)' >log.tsv
    # shellcheck disable=SC2016
    members='split($1 "|" $2, m, "|"); w = $3'
    rewritten a,b,win "$members"'; print "[" m[2] "]/" m[1], m[3] " / " m[4], w' | agrees '' --sides a,b --split '/[]'
    rewritten blue_1,blue_2,red_1,red_2,blue_won "$members"'; print m[1], m[2], m[3], m[4], w' |
        agrees '' --sides 'blue_*,red_*' --result blue_won
    rewritten win,is_ogre,is_archer,is_knight,is_mage,is_rogue,is_monk "$members"'; split("", x); x[m[1]] = x[m[2]] = 1; x[m[3]] = x[m[4]] = -1
        print w, x["ogre"] + 0, x["archer"] + 0, x["knight"], x["mage"], x["rogue"], x["monk"]' | agrees '' --wide 'is_*'
    rewritten game,team,hero,win "$members"'; for (i = 4; i; i--) print NR, (i > 2 ? "red" : "blue"), m[i], (i > 2 ? 1 - w : w)' |
        reccat --sort hero | agrees '' --match game
    reccat --drop team other.csv >teamless.tsv
    agrees --no-sides --match game <teamless.tsv
}

@test "participants keep their players, and may name the winner" {
    rewritten id,pick,who,victor 'print NR, a, p, (w ? p : q); print NR, b, q, (w ? p : q)' |
        agrees --no-sides --match id --sides pick --players who --result victor
}

@test "a match of four sides gives the chance to finish ahead of one opponent" {
    # a has three times the others' chance to win.
    awk 'BEGIN { print "game,name,win"; split("a a a b c d", winner); split("a b c d", name)
        for (g = 0; g < 3000; g++) for (i = 1; i <= 4; i++) print g "," name[i] "," (name[i] == winner[g % 6 + 1]) }' >four.csv
    matchstat -q --match game four.csv | head -2 >out.tsv
    same "$(reccat --columns name,n,pick_rate,win_rate out.tsv | tail -1)" "$(table 'a 3000 0.25 0.5')"
    near "$(cells adjusted_rate <out.tsv)" 0.75 0.003
    same "$(matchstat -q --match game --table summary four.csv | cells matches)" 3000
    reccat --compute 'finish = 2 - win' --drop win four.csv | matchstat -q --match game --place finish | head -2 | cmp - out.tsv
}

@test "a bad record is refused with its line" {
    bad() { refuses 1 "$1" matchstat "${@:3}" <(table 'p1_name p2_name win count' 'a b 1 1' "$2"); }
    bad ':3: win is "maybe"' 'a b maybe 1'
    bad ':3: win is empty' 'a b _ 1'
    bad ':3: side 2 has no one, as p2_name is empty' 'a _ 1 1'
    bad ':3: side 1 has no one' '| b 1 1'
    bad ':3: side 1 has no one' 'NA b 1 1'
    bad ':3: count is "-2"' 'a b 1 -2'
    bad ':3: count is "1.5"' 'a b 1 1.5'
    bad ':3: win is "0", which does not fit --codes' 'a b 0 1' --codes 1,2
    refuses 1 ':2: win is 0.6; a share of wins needs --count' matchstat <(table 'p1_name p2_name win' 'a b 0.6')
    refuses 1 ':2: x is "2"; use 1 for side 1' matchstat --wide '*' <(table 'x y win' '2 -1 1')
    refuses 1 ':3: b is "0.4"' matchstat <(table 'name a b' 'b 3 _' 'a _ 0.4')
    refuses 1 'the column total has no record' matchstat <(table 'name a b total' 'a _ 4 4' 'b 3 _ 3')
    refuses 1 'there are no matches' matchstat <(table 'p1_name p2_name win')
    refuses 1 'say where the characters are with --sides' matchstat <(table 'x y win' 'a b 1')
    refuses 1 'say who won with --result' matchstat <(table 'p1_name p2_name score' 'a b 1')
}

@test "a bad match of participants is refused with its first line" {
    bad() { refuses 1 "$1" matchstat --match id <(table 'id team name win' '1 x a 1' '1 y b 0' "${@:2}"); }
    bad ':4: the match "2" has only one side' '2 x a 1'
    bad 'teammates with different results, on lines 4 and 5' '2 x a 1' '2 x b 0' '2 y c 0'
    bad 'was won by every side' '2 x a 1' '2 y b 1'
    bad 'names no one in it' '2 x a huh' '2 y b huh'
    bad ':5: win is "2"' '2 x a 1' '2 y b 2'
    refuses 1 '2 winners among 3' matchstat --match id <(table 'id name win' '1 a 1' '1 b 1' '1 c 0')
}

@test "--skip-bad leaves out bad records and whole bad matches, and says so" {
    cp log.tsv dirty.tsv
    table 'ogre x mage y void' 'ghost x _ y 1' >>dirty.tsv
    matchstat -q --skip-bad dirty.tsv 2>said | cmp - <(matchstat -q log.tsv)
    grep -q 'left out 2 bad records' said
    same "$(table 'id name win' '1 a 1' '1 b 0' '2 a 1' '2 _ 0' '2 b 0' | matchstat -q --match id --skip-bad | cells n | xargs)" '1 1'
}

@test "a journal's matches that the game refused are left out" {
    same "$(table 'p1_name p2_name win valid' 'a b 1 1' 'a b _ 0' 'b a 0.5 1' | matchstat -q 2>said | cells n | xargs)" '2 2'
    grep -q 'valid is 0 in 1 of the records' said
}

@test "an unused column of players is pointed out" {
    table 'winner loser player1 player2' 'a b x y' | matchstat 2>said >out.tsv
    grep -q 'player1 is not used.*--players' said
}

@test "names that differ only in case draw a warning" {
    table 'winner loser' 'Ogre mage' 'mage ogre' | matchstat -q 2>said >out.tsv
    grep -q '"Ogre" and "ogre" are taken as different' said
}

@test "names that look alike draw a warning, and names that only resemble each other do not" {
    alike() { printf 'winner,loser\n%s,mage\nmage,%s\n' "$1" "$2" | matchstat -q 2>&1 >out.tsv | grep -c 'look alike' || true; }
    for pair in $'\xc3\x89lan,E\xcc\x81lan' Élan,élan Élan,Elan ogre,ｏｇｒｅ ogre,ogre. 'Dr. X,Dr X' 'Chun-Li,Chun Li' \
        $'Kai\'Sa,Kai\xe2\x80\x99Sa' $'Old One,Old\xc2\xa0One' $'ogre,og\xe2\x80\x8bre' Маг,маг $'パン,ハ\xe3\x82\x9aン'; do
        same "$pair $(alike "${pair%,*}" "${pair#*,}")" "$pair 1"
    done
    for pair in ogre,ogres Nidoran♀,Nidoran♂ Strike,Strike+ 'Ace++-,Ace+-+' 1.1,11 1,-1 v1_12,v11_2 パン,ハン .,-; do
        same "$pair $(alike "${pair%,*}" "${pair#*,}")" "$pair 0"
    done
    table 'winner loser' $'\xc3\x89lan mage' $'mage E\xcc\x81lan' >log.tsv
    refuses 0 'written with different Unicode characters' matchstat log.tsv
}

@test "players that look alike draw a warning, and so does a character that the earlier log spells another way" {
    table 'winner loser winner_player loser_player' 'ogre mage Ann bo' 'mage ogre ann bo' >log.tsv
    refuses 0 '"Ann" and "ann" are taken as different players' matchstat log.tsv
    table 'winner loser' 'ogre mage' 'mage ogre' >new.tsv
    table 'winner loser' 'Ogre mage' 'mage Ogre' >old.tsv
    refuses 0 'old.tsv: "ogre" and "Ogre" are taken as different characters in the two' matchstat --against old.tsv new.tsv
}

@test "an unknown result names the option that leaves it out, until that is given" {
    table 'host_unit guest_unit winner' 'a b host' 'a b guest' 'b a abandoned' >log.tsv
    refuses 1 'leave out such records with --skip-bad' matchstat --sides host_unit,guest_unit log.tsv
    matchstat -q --sides host_unit,guest_unit --skip-bad log.tsv 2>said >out.tsv
    grep -q 'log.tsv:4: winner is "abandoned", .* the side that won$' said
}

@test "a log of nothing but mirror matches counts the picks and judges no one" {
    table 'name other wins losses' 'c c 900 5' | matchstat -q 2>said >out.tsv
    same "$(reccat --columns name,n,verdict out.tsv | tail -n +2)" "$(table 'c 1810 undecided')"
    grep -q 'no match sets it against another character' said
}
