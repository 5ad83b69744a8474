#!/usr/bin/env bats
load helpers
load levels

# A 10x10 map with 2 at row 1, column 2 and -1 at row 3, column 4.
heat() {
    grid '1 2 2' '3 4 -' | sed 's/\./0/g; s/./ &/g; s/^ //; s/-/-1/' | joined
}

# A short trace on an open level: player 1 steps east twice, shoots, and player 2 dies.
trace() {
    table 'id level time event player row column hp amount' "t $(grid | joined) 0 match _ _ _ _ _" \
        't _ 0 spawn 1 2 6 100 _' 't _ 0 spawn 2 9 1 200 _' 't _ 0.5 step 1 2 7 100 _' 't _ 4 step 1 2 8 100 _' \
        't _ 4.5 taunt 1 2 8 100 _' 't _ 5 shot 1 2 8 100 200' 't _ 5 death 2 9 1 0 _' 't _ 8 end _ _ _ _ _'
}

@test "plain text is the caption and the grid, from records or from a level file" {
    grid '4 3 #:H<' >arena.txt
    same "$(leveldraw arena.txt)" "arena"$'\n'"$(cat arena.txt)"
    same "$(levelcat -b arena.txt | leveldraw)" "$(leveldraw arena.txt)"
    same "$(levelcat arena.txt | reccat --add score=0.123456789 | leveldraw --caption id,score | sed -n 1p)" \
        'arena, score 0.1235'
}

@test "colour is for terminals, unless asked for or refused" {
    grid '4 3 #:H<' >arena.txt
    same "$(leveldraw --color always arena.txt | sed 's/\x1b[^m]*m//g' | sed -n 5p)" '        HP<<        '
    [[ $(TERM=xterm NO_COLOR='' script -qec 'leveldraw arena.txt' /dev/null) == *$'\e['* ]]
    [[ $(TERM=xterm NO_COLOR=1 script -qec 'leveldraw arena.txt' /dev/null) != *$'\e['* ]]
}

@test "SVG puts each thing on its tile, and has a legend" {
    grid '4 3 #:H<' | leveldraw -o arena.svg
    grep -F 'translate(4.5 3.5)"><circle' arena.svg
    grep -F 'translate(5.5 3.5) rotate(270)' arena.svg
    grep -F '<path fill="#39434f" d="M2 3H3V4H2z"/>' arena.svg
    grep -F '>double damage</text>' arena.svg
    same "$(grid | leveldraw --svg --no-legend | grep -c '<text')" 1
}

@test "a sheet has five levels a row, and long levels are stacked" {
    corners() { sed -nE 's/^<g transform="translate\(([0-9]+) ([0-9]+)\) scale\([0-9]+\)">$/\1 \2/p'; }
    same "$(levelgen -n 7 | leveldraw --svg | corners | cut -d' ' -f2 | uniq -c | awk '{ print $1 }')" $'5\n2'
    same "$(levelgen -n 7 | leveldraw --svg --columns 4 | corners | cut -d' ' -f2 | uniq -c | awk '{ print $1 }')" $'4\n3'
    same "$(levelgen -g platformer -n 3 | leveldraw --svg | corners | cut -d' ' -f1 | uniq -c | awk '{ print $1 }')" 3
}

@test "an id stays text, in SVG and in a terminal" {
    table 'id level' "<script>&"$'\e'"[2J $(grid | joined)" >odd.tsv
    leveldraw --svg odd.tsv | grep -F '>&#60;script&#62;&#38; [2J<'
    same "$(leveldraw odd.tsv | sed -n 1p)" '<script>& [2J'
}

@test "--heat scales a map by its peak, or by --heat-max" {
    printf 'level\theat\n%s\t%s\n' "$(grid | joined)" "$(heat)" >heat.tsv
    same "$(leveldraw --heat heat heat.tsv | sed -n '1p;3p;11p')" \
        $'..........  . 9 . . . . . . . .\n..........  . . .-5 . . . . . .\nheat: full at ±2'
    same "$(leveldraw --heat heat --heat-max 4 --svg heat.tsv | grep -F h.84v.84 | cut -d' ' -f2-)" \
        'd="M1.08 0.08h.84v.84h-.84z" fill="#d7301f" opacity="0.36"/>
d="M3.08 2.08h.84v.84h-.84z" fill="#1c64c8" opacity="0.18"/>'
    refuses 1 'there is no column cold' leveldraw --heat cold heat.tsv
    refuses 1 ':2: heat is not a map of the level: row 3 must have 10 numbers' leveldraw --heat heat < <(sed 's/-1 //' heat.tsv)
    refuses 1 'it must have 10 rows' leveldraw --heat heat < <(sed '2s|/[^/]*$||' heat.tsv)
    refuses 1 'heat has "nan" in row 3' leveldraw --heat heat < <(sed s/-1/nan/ heat.tsv)
}

@test "--before marks the tiles that changed, level by level" {
    table 'id level' "a $(grid '2 3 h' | joined)" "b $(grid | joined)" >old.tsv
    table 'id level' "b $(grid '7 8 #' | joined)" "a $(grid '2 4 h' | joined)" >new.tsv
    same "$(leveldraw --before old.tsv new.tsv | grep -E '^row|changed')" 'row 7, column 8: . to #
1 tile changed
row 2, column 3: h to .
row 2, column 4: . to h
2 tiles changed'
    leveldraw --before old.tsv --svg new.tsv | grep -F '<rect x="7" y="6" width="1" height="1" fill="none"'
    refuses 1 'old.tsv has no level with the id "1"' leveldraw --before old.tsv < <(levelgen)
    refuses 1 'the level is 20x20, but was 10x10 before' leveldraw --before <(grid) < <(levelgen)
}

@test "a trace shows where players walk and die, pooled over its matches" {
    cat <(trace) <(trace) >trace.tsv
    same "$(leveldraw --walks trace.tsv | sed -n '3p;10p;12p')" \
        $'..........  . . . . . 9 9 9 . .\n..........  9 . . . . . . . . .\n2 matches, 2 deaths; visits: full at 2'
    same "$(leveldraw --deaths trace.tsv | grep -n 9 | cut -d: -f1)" 10
    leveldraw --svg trace.tsv >both.svg
    grep -F 'd="M0 0M5 1l1 0M6 1l1 0"' both.svg
    trace | grep -v '0\.5' | leveldraw --svg | grep -F 'd="M0 0M5 1l1 0M6 1l1 0"' # a skipped tile is filled in
    grep -F 'translate(0.65 8.5)' both.svg
}

@test "a replay moves each player in time with the trace" {
    trace | leveldraw --replay >replay.svg
    # 8 s and a rest of 2. The second step is late, so it starts from standing, 0.7 s before it ends.
    grep -F 'dur="10.00s" repeatCount="indefinite" keyTimes="0.00000;0.00000;0.05000;0.33000;0.40000;1.00000" values="5.5 1.5;5.5 1.5;6.5 1.5;6.5 1.5;7.5 1.5;7.5 1.5"' replay.svg
    grep -F 'M7.5 1.5L0.5 8.5' replay.svg
    trace | leveldraw --replay --speed 4 | grep -F 'dur="4.00s"'
    refuses 1 'time goes backwards' leveldraw --replay < <(trace | sed 's/\t8\t/\t1\t/')
    refuses 1 'must begin with a match event' leveldraw < <(trace | sed 2d)
    refuses 1 'draw what simmatch --trace writes' leveldraw --replay < <(levelgen)
}

@test "the deaths drawn are the kills that simmatch counts, and every game's trace can be drawn" {
    levelgen | classgen >setup.tsv
    kills=$(simmatch -r 3 setup.tsv | reccat --columns kills1,kills2 | awk '{ sum += $1 + $2 } END { print sum }')
    simmatch -r 3 --trace setup.tsv | leveldraw --svg | grep -F ">3 matches, $kills deaths<"
    levelgen -g platformer | simmatch --trace | leveldraw --replay | grep -F '<animateTransform' >/dev/null
}

@test "a malformed level is refused, and -o then leaves no file" {
    refuses 1 ':2: row 2, column 3: "x" is not a tile' leveldraw -o out.svg < <(table level "$(grid '2 3 x' | joined)")
    [[ ! -e out.svg ]]
    refuses 1 'pass it through levelcat first' leveldraw < <(levelgen | levelcat --to tiled)
    refuses 1 'at most 1000 levels' leveldraw --svg < <(levelgen -n 1001 --set width=10 --set height=10)
}

@test "a --before file that never ends is refused" {
    level=$(levelgen --set width=100 --set height=100 | cells level)
    refuses 1 'at most 1000000 levels, of 128 MiB in all' leveldraw --before <(
        echo id,level && yes ",$level" | cat -n
    ) </dev/null
}
