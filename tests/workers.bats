#!/usr/bin/env bats
# The three ways to reach an engine, and any roster through classgen and simmatch.
# shellcheck disable=SC2016,SC2028
load helpers

# Side 1 wins with the chance p1_hp / (p1_hp + p2_hp). A worker can be told to misbehave once, at a candidate.
setup() {
    start_test
    printf '%s\n' name,hp,style knight,300,melee ogre,600,melee mage,100,spell >heroes.csv
    cat >game.py <<'END'
import os, sys, time
fault, at = (sys.argv + ["", ""])[1:3]
print(os.getpid(), file=open("started", "a"), flush=True)
names = sys.stdin.readline().rstrip("\n").split("\t")
print("candidate\twin\tluck", flush=fault != "buffer")
for line in sys.stdin:
    row = dict(zip(names, line.rstrip("\n").split("\t")))
    if row["candidate"] == at and (fault == "poison" or not os.path.exists("failed")):
        open("failed", "w")
        if fault in ("die", "poison"): os.kill(os.getpid(), 9)
        if fault == "hang": time.sleep(600)
        if fault == "quit": sys.exit(0)
        if fault == "chatter": print("loading textures")
        if fault == "skip": continue
    luck, mine = int(row["id"]) % 1000 / 1000, float(row["p1_hp"])
    print(row["candidate"], int(luck < mine / (mine + float(row["p2_hp"]))), luck, sep="\t", flush=fault != "buffer")
END
    GAME='python3 -ES game.py'
    classgen --roster heroes.csv --all </dev/null >pairs.tsv
    table 'name min max step' 'p1_hp 100 900 1' >space.tsv
    table p2_hp 300 >context.tsv
    SEARCH=(gaevolve -q --space space.tsv --target win=0.6 --budget 60 --rounds 3 context.tsv)
}

# all_gone: waits up to five seconds for every engine that started to have ended.
all_gone() {
    [[ -s started ]]
    for _ in {1..100}; do
        ps -o stat= -p "$(paste -s -d , started)" >left || true
        grep -qv '^Z' left || return 0
        sleep 0.05
    done
    false
}

# adapter NAME: prints that adapter of the manual.
adapter() {
    awk -v language="$1-adapter" -f "$ROOT/tests/examples.awk" "$ROOT/man/proxyplay-engine.7"
}

# ogre_rate ARGUMENT...: the ogre's win rate against the mage, which is 6 in 7.
ogre_rate() {
    classgen --roster heroes.csv --p1 ogre --p2 mage </dev/null | simmatch "$@" | recstat --mean win | cells win_mean
}

@test "a roster with any columns is paired and played, with no level" {
    same "$(head -n 3 pairs.tsv)" "$(table 'pair swap p1_name p1_hp p1_style p2_name p2_hp p2_style' \
        '1 0 knight 300 melee knight 300 melee' '2 0 knight 300 melee ogre 600 melee')"
    simmatch --eval "$GAME" -r 300 pairs.tsv | recstat --by p1_name --mean win >rates
    near "$(reccat --where p1_name=ogre rates | cells win_mean)" '(2 / 3 + 1 / 2 + 6 / 7) / 3' 0.05
    near "$(reccat --where p1_name=mage rates | cells win_mean)" '(1 / 4 + 1 / 7 + 1 / 2) / 3' 0.05
}

@test "teams are joined in the same order, never overlap, and differ with the context" {
    (table 'name hp' && seq 8 | awk '{ print "c" $1 "\t" $1 }') >eight.tsv
    table map forest desert | classgen --roster eight.tsv --team 3 --pairs 40 --p2 C8 >teams
    same "$(cells p1_name <teams | tr -d c)" "$(cells p1_hp <teams)"
    same "$(cells p2_name <teams | cut -d '|' -f 1 | uniq)" c8
    same "$(reccat --columns p1_hp,p2_hp teams | tail -n +2 | tr '\t' '|' |
        awk -F '|' '{ split("", seen); n = 0; for (i = 1; i <= NF; i++) n += !seen[$i]++; print n }' | uniq)" 6
    between "$(cells p1_name <teams | sort -u | wc -l)" 55 80
}

@test "a roster that cannot be paired is refused with the cause" {
    refuses 2 'no character is named "orge"; the nearest name is ogre' classgen --roster heroes.csv --p1 orge context.tsv
    refuses 2 '--team 4 needs that many characters' classgen --roster heroes.csv --team 4 context.tsv
    refuses 2 'too many teams for --all' classgen --roster heroes.csv --team 2 --all context.tsv
    echo 'monk,200,staff|fist' >>heroes.csv
    refuses 1 'heroes.csv:5: style is "staff|fist"' classgen --roster heroes.csv --team 2 context.tsv
}

@test "a match plays again as it did, whatever the order, and another roster meets the same luck" {
    simmatch --eval "$GAME" -r 3 pairs.tsv >played
    same "$(cells engine_id <played | sort -u | wc -l)" 27
    simmatch --eval "$GAME" played | reccat --columns "$(head -n 1 played | tr '\t' ,)" | cmp - played
    same "$( (head -n 1 pairs.tsv && tail -n +2 pairs.tsv | sort -r) | simmatch --eval "$GAME" -r 3 | sort)" "$(sort played)"
    same "$(sed s/600/500/g pairs.tsv | simmatch --eval "$GAME" -r 3 | cells luck)" "$(cells luck <played)"
}

@test "workers start once, and play the same matches as a command" {
    simmatch --eval "$GAME" -r 200 pairs.tsv >expected
    rm started
    simmatch --worker "$GAME" --workers 3 --batch 500 -r 200 pairs.tsv | cmp - expected
    same "$(wc -l <expected) $(wc -l <started)" '1801 3'
    all_gone
}

@test "a search gives the same bytes with --eval, --worker and --ask, told in parts and out of order" {
    "${SEARCH[@]}" --eval "$GAME" >expected
    between "$(cells p1_hp <expected)" 100 900
    rm started
    "${SEARCH[@]}" --worker "$GAME" | cmp - expected
    same "$(wc -l <started)" 1
    for call in {1..60}; do
        code=0
        "${SEARCH[@]}" --journal journal --ask todo --tell results -o told 2>said || code=$?
        ((code == 4)) || break
        [[ ! -e told ]]
        $GAME <todo >all
        (head -n 1 all && tail -n +2 all | sort -r | sed -n 1,8p) >results
    done
    same "$code" 0
    between "$call" 7 30
    cmp told expected
}

@test "--tell refuses the results of another search, and --ask needs a journal" {
    refuses 2 '--ask needs --journal' "${SEARCH[@]}" --ask todo
    refuses 4 'run this again with --tell' "${SEARCH[@]}" --ask todo --journal journal
    reccat --add win=1 todo >results
    refuses 1 'is this file of another search?' "${SEARCH[@]}" --seed 2 --ask todo --tell results --journal other
    refuses 4 'more results are needed' "${SEARCH[@]}" --tell results --journal journal
    refuses 1 'missing.tsv' "${SEARCH[@]}" --ask todo --tell missing.tsv --journal journal
}

@test "a worker that is killed, quits, chatters or skips a record is named, or replaced with no other effect" {
    simmatch --eval "$GAME" -r 20 pairs.tsv >expected
    while read -r fault message; do
        rm -f failed
        refuses 1 "$message" simmatch --worker "exec $GAME $fault 7" --timeout 5 -r 20 pairs.tsv
        rm failed
        simmatch --worker "exec $GAME $fault 7" --workers 2 --retries 1 --timeout 5 -r 20 pairs.tsv 2>said | cmp - expected
        grep -q 'starting another' said
    done <<'END'
die killed by signal 9
quit ended without answering candidate 7
chatter gave a bad answer
skip candidate
END
    refuses 1 'after 2 retries' simmatch --worker "$GAME poison 7" --retries 2 pairs.tsv
    all_gone
}

@test "a hung worker is replaced, and a silent one is named" {
    simmatch --eval "$GAME" pairs.tsv >expected
    simmatch --worker "$GAME hang 4" --timeout 3 --retries 3 pairs.tsv 2>said | cmp - expected
    grep -q 'did not answer candidate 4 within 3 s; starting another' said
    refuses 1 'did not answer candidate 1 within 0.2 s' simmatch --timeout 0.2 pairs.tsv \
        --worker 'echo $$ >>started; trap "" TERM; exec sleep 600'
    all_gone
}

@test "a worker that buffers is told so, and one that swallows its input does not hang the tool" {
    refuses 1 'gave no answer in 10 s' simmatch --worker 'cat >/dev/null' pairs.tsv &
    refuses 1 'so it buffers its output' simmatch --worker "$GAME buffer" --timeout 3 --retries 5 pairs.tsv
    wait $!
}

@test "workers end when the tool is killed" {
    simmatch --worker "$GAME hang 4" --workers 2 -r 100 pairs.tsv >out 3>&- &
    tool=$!
    for _ in {1..400}; do
        [[ -e failed ]] && break
        sleep 0.05
    done
    kill -9 "$tool"
    all_gone
}

@test "a worker may leave out candidate, but not print a line too many" {
    same "$(ogre_rate -r 5 --worker 'read -r _; echo win; while read -r _; do echo 1; done')" 1
    refuses 1 'answers no record' simmatch --worker 'read -r _; echo win; while read -r _; do printf "1\n0\n"; done' pairs.tsv
}

@test "options that contradict each other are refused" {
    refuses 2 'not both' simmatch --eval a --worker b pairs.tsv
    refuses 2 'copies of a --worker' simmatch --eval a --workers 2 pairs.tsv
    refuses 2 '--trace is for the built-in games' simmatch --eval a --trace pairs.tsv
    refuses 2 '--retries is for an engine of your own' simmatch --retries 1 pairs.tsv
}

@test "the manual's Python adapter works both ways" {
    adapter python >adapter.py
    near "$(ogre_rate -r 400 --worker 'python3 adapter.py')" 6/7 0.06
    same "$(ogre_rate -r 400 --eval 'python3 adapter.py')" "$(ogre_rate -r 400 --worker 'python3 adapter.py')"
}

@test "the manual's Node adapter works both ways" {
    command -v node >/dev/null || skip 'no node'
    adapter node >adapter.js
    simmatch --eval "$GAME" -r 20 pairs.tsv | reccat --drop luck >expected
    simmatch --worker 'node adapter.js' -r 20 pairs.tsv | cmp - expected
    simmatch --eval 'node adapter.js' -r 20 pairs.tsv | cmp - expected
}

@test "the manual's adapter for flags passes every cell as it is, and stops when the program fails" {
    adapter flags >flags.sh
    echo 'printf "%s\n" "$@" >seen; echo loading; echo 0.5' >game.sh
    printf 'map\tnote\tp1_hp\ndark $(wood)\t\t7\n' | simmatch --worker 'bash flags.sh sh game.sh' >out
    same "$(cells win <out)" 0.5
    same "$(cat seen)" "$(printf '%s\n' '--map=dark $(wood)' --note= --p1_hp=7 --rep=1 "--id=$(cells engine_id <out)")"
    refuses 1 'ended with status 1' simmatch --worker 'bash flags.sh false' pairs.tsv
}

@test "a space's unknown columns draw a warning with the nearest known name" {
    table 'name min max type stpe log' 'p1_hp 100 900 integer 5 1' >space.tsv
    "${SEARCH[@]}" --worker "$GAME" >out 2>said
    same "$(sed -n 's/.*the column \(.*\) is not used.* is /\1 /p' said | xargs)" 'type kind stpe step log scale'
}

@test "change keeps a value near today's, and a log scale finds a small value in a vast range" {
    table 'name min max step change' 'p1_hp 100 900 10 25%' >space.tsv
    refuses 1 "limits its change from today's value" "${SEARCH[@]}" --worker "$GAME"
    table 'p1_hp p2_hp' '210 900' >context.tsv
    "${SEARCH[@]}" --worker "$GAME" --journal limited >out 2>said
    between "$(cells p1_hp <limited | sort -n | sed -n 1p)" 160 200
    between "$(cells p1_hp <limited | sort -n | tail -n 1)" 220 260
    table 'name min max scale' 'rate 0.01 1000 log' >space.tsv
    gaevolve -q --space space.tsv --target digits=-1.3:1 --budget 60 </dev/null >out \
        --eval 'awk -v OFS="\t" "{ print \$2, (NR == 1 ? \"digits\" : log(\$1) / log(10)) }"'
    near "$(cells rate <out)" 0.05 0.005
    table 'name min max change' 'p1_hp 100 900 20' >space.tsv
    refuses 1 'space.tsv:2: change is "20"' "${SEARCH[@]}" --worker "$GAME"
    table 'name min max scale' 'p1_hp 0 900 log' >space.tsv
    refuses 1 'its min must be above 0' "${SEARCH[@]}" --worker "$GAME"
}

@test "names of a roster that look alike draw a warning, and a name in another encoding is explained" {
    table 'name hp' 'Élan 1' 'ogre 2' 'ogre. 3' >alike.tsv
    refuses 0 '"ogre" and "ogre." are taken as different characters' classgen --roster alike.tsv context.tsv
    refuses 2 'the nearest name is Élan; the two are written' classgen --roster alike.tsv --p1 $'E\xcc\x81lan' context.tsv
}

@test "a doubtful number from an engine draws one warning, and a worker's banner is refused" {
    cat >sheet.py <<'END'
import sys
sys.stdin.readline()
print(*sys.argv[1:], "candidate;gold", sep="\n", end="\n")
for line in sys.stdin:
    print(line.split("\t")[-2] + ";1.200", flush=True)
END
    for way in --eval --worker; do
        simmatch -q $way 'python3 -ES sheet.py' --batch 2 pairs.tsv >out 2>said
        same "$(grep -c -- "$way: its output:2: cell 2 is \"1.200\"" said) $(wc -l <said)" '1 1'
    done
    refuses 1 'its first line is not the header' simmatch --worker 'printf "Loading\ncandidate\twin\n1\t1\n"; cat >/dev/null' pairs.tsv
}
