#!/usr/bin/env bats
load helpers

ROSTER='name hp speed damage accuracy rof clip bullets range'

@test "each known class is itself, at no distance" {
    levelgen | classgen --all | tf2match >matched.tsv
    for player in p1 p2; do
        same "$(cells ${player}_tf2 <matched.tsv)" "$(cells ${player}_name <matched.tsv)"
        same "$(cells ${player}_tf2_distance <matched.tsv | sort -u)" 0
    done
}

@test "the distance is Euclidean over the scaled parameters" {
    # A sniper with 0.3 of the span more hit points and 0.4 less accuracy; a pyro of medium range.
    table "$ROSTER" 'x 177.5 100 150 0.6 0.67 25 1 long' 'y 175 100 7 0.8 25 200 1 medium' >classes.tsv
    same "$(tf2match classes.tsv | reccat --columns tf2,tf2_distance)" "$(table 'tf2 tf2_distance' 'sniper 0.5' 'pyro 0.5')"
    same "$(tf2match --set accuracy_min=0.5 classes.tsv | cells tf2_distance | xargs)" '0.8544 0.5'
}

@test "beyond the threshold a class is undefined, and keeps its distance" {
    table "$ROSTER" 'x 175 100 7 0.8 25 200 1 medium' 'far 300 133 150 0 40 1 10 long' >classes.tsv
    same "$(tf2match classes.tsv | cells tf2 | xargs)" 'pyro undefined'
    same "$(tf2match --threshold 0.5 classes.tsv | cells tf2 | xargs)" 'pyro undefined'
    same "$(tf2match --threshold 0.49 classes.tsv | reccat --where name=x --columns tf2,tf2_distance | tail -1)" \
        "$(table 'undefined 0.5')"
}

@test "another roster takes the place of the known classes, and its first wins a tie" {
    table "$ROSTER" 'light 125 100 50 1 1 1 1 long' 'twin 125 100 50 1 1 1 1 long' 'tank 300 77 50 1 1 200 1 short' >own.tsv
    same "$(levelgen | classgen --p1 heavy --p2 sniper | tf2match --roster own.tsv | reccat --columns p1_tf2,p2_tf2 | tail -1)" \
        "$(table 'tank light')"
}

@test "a missing or bad parameter is named" {
    levelgen | classgen >setup.tsv
    refuses 1 p2_rof tf2match <(reccat --drop p2_rof setup.tsv)
    reccat --add p1_hp=lots setup.tsv >bad.tsv
    refuses 1 'bad.tsv:2: p1_hp is "lots"' tf2match bad.tsv
}
