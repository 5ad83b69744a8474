#!/usr/bin/env bats
# --count, --effects and --stay-close, on a game whose true outcomes are known.
load helpers

setup() {
    start_test
    table 'name min max kind choices' 'x 0 10 real -' 'y 0 10 real -' 'idle 0 10 real -' 'mode - - choice calm|wild' | sed 's/-//g' >space.tsv
    cat >game.awk <<'END'
BEGIN { FS = OFS = "\t" }
NR == 1 { for (i = 1; i <= NF; i++) at[$i] = i; print "candidate", "gold", "noise", "won"; next }
{
    srand($at["id"] + 0); rand()
    x = $at["x"]; y = $at["y"]
    print $at["candidate"], ("tier" in at ? $at["tier"] : 1) * 3 * x - y + 4 * ($at["mode"] == "wild") + rand() - 0.5, 2 * y + rand(),
        (rand() < 1 / (1 + exp(6 - 0.6 * (x + y))))
}
END
}

search() {
    gaevolve --space space.tsv --eval 'awk -f game.awk' "$@"
}

# effect FILE OUTCOME PARAMETER: the effect for each unit that the parameter moves.
effect() {
    reccat --where "outcome=$2" --where "parameter=$3" "$1" | reccat --compute 'slope = effect / (to - from)' | cells slope
}

@test "--count gives designs that each meet the goal and lie apart" {
    search --target gold=15 --within gold=1 --count 3 --budget 240 --changes changes.tsv </dev/null >out
    same "$(cells point <out | xargs) $(cells verdict <out | xargs) $(cells evaluations <out | sort -u)" '1 2 3 met met met 240'
    for gold in $(reccat --compute "gold = 3 * x - y + 4 * (mode = 'wild')" out | cells gold); do near "$gold" 15 0.5; done
    reccat --cross out --prefix b_ --if 'point < b_point' \
        --compute 'gap = (abs(x - b_x) + abs(y - b_y) + abs(idle - b_idle)) / 10 + (mode != b_mode)' out >pairs
    between "$(recstat --min gap pairs | cells gap_min)" 0.7999 4
    same "$(cells point <changes.tsv | uniq | xargs)" '1 2 3'
}

@test "--count says when the goal or the space allows fewer" {
    table 'y idle mode' '0 0 calm' >today.tsv
    search --target gold=15 --within gold=1 --vary x --count 2 --budget 120 today.tsv >out 2>err
    near "$(cells x <out)" 5 0.2
    grep -q 'only 1 of 2 different designs: the others missed' err
    search --target gold=15 --within gold=1 --vary x --count 2 --apart 0.9 --budget 120 today.tsv >out 2>err
    near "$(cells x <out)" 5 0.2
    grep -q 'only 1 of 2 different designs: the space has no room' err
}

@test "--count keeps the constraints" {
    search --target gold=15 --count 2 --constraint 'x + y <= 7' --budget 100 --journal journal </dev/null >out
    between "$(reccat --compute 'sum = x + y' journal | recstat --max sum | cells sum_max)" 4 7
    same "$(cells point <out | xargs)" '1 2'
}

@test "--effects finds each slope, also of an outcome without a target, and changes no answer" {
    search --target gold=15 --target noise=any --budget 150 --effects effects.tsv </dev/null >out
    near "$(effect effects.tsv gold x)" 3 0.3
    near "$(effect effects.tsv gold y)" -1 0.3
    near "$(effect effects.tsv noise y)" 2 0.3
    same "$(head -n 2 effects.tsv | cells parameter) $(sed 1d effects.tsv | wc -l)" 'x 8'
    reccat --where outcome=gold --compute 'size = abs(effect)' --compute 'shown = effect_lo * effect_hi > 0' effects.tsv >gold
    near "$(reccat --where parameter=mode gold | cells size)" 4 0.6
    same "$(reccat --where shown=0 gold | cells parameter)" idle
    near "$(head -n 2 gold | cells scaled_effect)" 0.4 0.04
    same "$(search --target gold=15 --target noise=any --budget 150 </dev/null)" "$(cat out)"
}

@test "--effects plays its own matches, all legal, and leaves empty what cannot move" {
    search --target gold=15 --budget 60 --constraint 'idle <= 0.5' --effects effects.tsv --effects-budget 40 --journal journal </dev/null >out
    same "$(reccat --where phase=effects journal | sed 1d | wc -l) $(cells evaluations <out)" '40 60'
    between "$(recstat --max idle journal | cells idle_max)" 0 0.5
    same "$(reccat --where effect= effects.tsv | cells parameter)" idle
    near "$(effect effects.tsv gold x)" 3 0.3
}

@test "--effects has rows for each value of --each" {
    table tier 1 2 | search --target gold=5..25 --each tier --budget 200 --effects effects.tsv >out
    for tier in 1 2; do
        near "$(effect <(reccat --where tier=$tier effects.tsv) gold x)" $((3 * tier)) 0.6
    done
}

@test "--trace follows the search to its target" {
    search --target gold=15 --budget 150 --verify 30 --rounds 10 --trace trace.tsv </dev/null >out
    same "$(sed 1d trace.tsv | wc -l)" 11 # the first batch and ten rounds
    sed -n '1p;$p' trace.tsv >last
    same "$(cells evaluations <last)" 120
    near "$(cells pred_gold <last)" 15 0.2
    between "$(cells distance <last)" 0.0005 0.02
    between "$(head -n 2 trace.tsv | cells distance)" 0.02 1
}

@test "--stay-close mends a design that wins 1%, and keeps a fair one" {
    { echo 'id,x,y,idle,mode'; seq -f '%g,1.17,1.17,5,calm' 20; } | search --target won=0.5 --stay-close --vary x,y,idle >mended
    between "$(reccat --if 'abs(1 / (1 + exp(6 - 0.6 * (x + y))) - 0.5) < 0.1' mended | sed 1d | wc -l)" 18 20
    { echo 'id,x,y,idle,mode'; seq -f '%g,5,5,5,calm' 20; } | search --target won=0.5 --stay-close >kept
    between "$(reccat --if "x = 5 and y = 5 and idle = 5 and mode = 'calm'" kept | sed 1d | wc -l)" 18 20
}

@test "options that cannot go together are refused" {
    refuses 2 'use --points' search --target gold=1 --count 2 --pareto </dev/null
    refuses 2 'needs --count' search --target gold=1 --apart 0.3 </dev/null
    refuses 2 'does not go with --search paper' search --target gold=1 --effects e --search paper </dev/null
}
