#!/usr/bin/env bats
load helpers
load levels

# The planes cell on standard input as 0s and 1s.
bits() {
    awk -F: '{ for (i = 1; i <= length($2); i++) {
        digit = index("0123456789abcdef", substr($2, i, 1)) - 1
        printf "%d%d%d%d", digit / 8, digit / 4 % 2, digit / 2 % 2, digit % 2 } }'
}

# planes LEVEL CHARACTERS...: the same, worked out from the level with a plane for each set.
planes() {
    for set in "${@:2}"; do
        tr -d / <<<"$1" | tr -d '\n' | sed "s/[^$set]/0/g; s/[^0]/1/g"
    done
}

space() {
    table 'name min max kind step choices' 'speed 2 6 _ _ _' 'ammo 0 10 integer _ _' 'gun _ _ choice _ pistol|rifle'
}

@test "the planes are the paper's eight, in order" {
    levelgen -n 1 --set width=23 --set powerup_chance=1 | classgen | featurize >out.tsv
    [[ $(cells planes <out.tsv) == 8x20x23:* ]]
    same "$(cells planes <out.tsv | bits)" "$(planes "$(cells level <out.tsv)" '.had<>v^' :HAD '#' '<>v^' hH aA dD @)"
}

@test "class parameters are scaled to their ranges, which feature_set records" {
    levelgen | classgen --p1 soldier --p2 scout >setup.tsv
    same "$(featurize setup.tsv | reccat --columns 'x_p1_*' | tail -1)" \
        "$(table '0.428571 0.053571 0.58042 1 0.018987 0.015075 0 1')"
    same "$(featurize setup.tsv | cells feature_set)" \
        'shooter/1 hp=125..300 speed=77..133 damage=7..150 accuracy=0..1 rof=0.5..40 clip=1..200 bullets=1..10'
    cat <(reccat --add rule_hp_max=300 setup.tsv) <(reccat --add rule_hp_max=425 setup.tsv) | featurize -j 1 >out.tsv
    same "$(cells x_p1_hp <out.tsv)" $'0.428571\n0.25'
    same "$(cells feature_set <out.tsv | cut -d' ' -f2)" $'hp=125..300\nhp=125..425'
}

@test "--drop-planes leaves planes out, and says so in feature_set" {
    levelgen | classgen >setup.tsv
    featurize --drop-planes Cover,ground,stairs,armor setup.tsv >out.tsv
    same "$(cells planes <out.tsv | bits)" "$(planes "$(cells level <out.tsv)" :HAD '#' hH dD)"
    [[ $(cells feature_set <out.tsv) == *' drop=ground drop=stairs drop=armor drop=cover' ]]
    [[ $(featurize --drop-planes all setup.tsv | sed -n 1p) != *planes* ]]
    refuses 2 'there is no plane "lava"; use ground, first_floor' featurize --drop-planes lava setup.tsv
}

@test "--measures adds inputs that follow the level alone" {
    levelgen -n 2 | classgen --pairs 2 | featurize --measures >out.tsv
    same "$(reccat --columns 'x_*' out.tsv | cut -f17- | tail -n +2 | uniq -c | awk '{ print $1 }')" $'2\n2'
    [[ $(cells feature_set <out.tsv) == *' measures' ]]
}

@test "featurizing again replaces the old features, but the user's own x_ columns stay" {
    levelgen -n 2 | classgen >setup.tsv
    featurize --measures setup.tsv | featurize --drop-planes all | cmp - <(featurize --drop-planes all setup.tsv)
    same "$(reccat --add x_mine=7 setup.tsv | featurize | cells x_mine)" $'7\n7'
}

@test "threads, binary records and order change nothing" {
    levelgen -n 150 | classgen --swap >setups.tsv
    featurize -j 1 --measures setups.tsv >expected.tsv
    featurize -j 3 --measures -b setups.tsv | reccat | cmp - expected.tsv
    { head -1 setups.tsv && tail -n +2 setups.tsv | sort -k6; } | featurize --measures | sort | cmp - <(sort expected.tsv)
}

@test "what the planes cannot show is refused" {
    with_level() { levelgen | classgen | reccat --add "level=$(grid "$@" | joined)"; }
    refuses 1 ':2: the level has start tiles, which a model'\''s planes cannot show; go without a model' featurize \
        < <(with_level '2 2 12')
    refuses 1 ':2: row 1, column 6: there is no way' featurize < <(with_level '5 1 ##########')
    refuses 1 ':2: row 2, column 2: "x" is not a tile' featurize < <(with_level '2 2 x')
    refuses 1 'there is no column p1_hp' featurize < <(levelgen)
}

@test "--space scales numbers and spreads choices, for any game" {
    table 'game speed ammo gun' 'chess 3 12 Rifle' >log.tsv
    same "$(featurize --space <(space) log.tsv | reccat --drop feature_set)" \
        "$(table 'game speed ammo gun x_speed x_ammo x_gun_pistol x_gun_rifle' 'chess 3 12 Rifle 0.25 1.2 0 1')"
    refuses 1 ':2: gun is "bow"; use one of pistol, rifle' featurize --space <(space) < <(sed s/Rifle/bow/ log.tsv)
    refuses 1 ':2: ammo is "1.5"; it must be whole' featurize --space <(space) < <(sed s/12/1.5/ log.tsv)
    refuses 1 'there is no column ammo; the space lists it' featurize --space <(space) < <(cut -f2,4 log.tsv)
}

@test "--tiles gives a plane for each character of a level of any size" {
    table level 'ab./..a' >log.tsv
    # 100001 010000 001110, and six bits of padding
    same "$(featurize --tiles ab. log.tsv | cells planes)" 3x2x3:850380
    same "$(featurize --tiles ab. --drop-tiles a. log.tsv | cells planes)" 1x2x3:40
    refuses 1 ':2: row 1, column 2: "b" is not one of the tiles' featurize --tiles a. log.tsv
    refuses 1 ':2: row 2 has 1 tiles, but row 1 has 2' featurize --tiles a < <(table level aa/a)
    refuses 1 ':2: row 1, column 2: a tile must be a plain ASCII' featurize --tiles a < <(table level aé)
    refuses 2 'the tile "a" is listed twice' featurize --tiles aba log.tsv
    refuses 2 '--measures is for the built-in games' featurize --tiles ab. --measures log.tsv
}

@test "feature_set holds the whole recipe" {
    same "$(table 'level speed ammo gun' '#. 3 1 rifle' | featurize --tiles '#.' --space <(space) | cells feature_set)" \
        'recipe/1 {"tiles":"#.","space":[["speed","real",["2","6","0"]],["ammo","integer",["0","10","1"]],["gun","choice",["pistol","rifle"]]]}'
}

@test "a space that makes no sense is refused at its line" {
    bad() { refuses 1 "$1" featurize --space <(table 'name min max kind step choices' "${@:2}") /dev/null; }
    bad ':2: the min of a is 5, above its max' 'a 5 1 _ _ _'
    bad ':3: A is listed twice' 'a 0 1 _ _ _' 'A 0 1 _ _ _'
    bad ':2: a is an integer, so its min, max and step must be whole' 'a 0.5 2 integer _ _'
    bad ':2: the step of a is 2' 'a 0 1 _ 2 _'
    bad ':2: a needs from 1 to 1024 choices' 'a 0 1 choice _ _'
    bad ':2: a has the choice "x" twice' 'a _ _ _ _ x,x'
    bad ':2: a has choices, so its kind must be choice' 'a 0 1 real _ x|y'
    bad ':2: max is empty' 'a 0 _ _ _ _'
    bad 'two inputs would both be called x_a_b' 'a _ _ _ _ b|c' 'a_b 0 1 _ _ _'
    bad 'lists no parameters'
}
