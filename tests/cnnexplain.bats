#!/usr/bin/env bats
load helpers
load net

setup_file() {
    export CNN=$BATS_FILE_TMPDIR/cnn LINEAR=$BATS_FILE_TMPDIR/linear CORPUS=$BATS_FILE_TMPDIR/corpus.tsv
    planted 3000 >"$CORPUS"
    fit --epochs 10 --batch 32 "$CORPUS" >"$CNN"
    fit --arch linear --ridge 1e-9 --validation 0 "$CORPUS" >"$LINEAR"
}

# hottest COLUMN: the row, the column and the value of the strongest tile of each record.
hottest() {
    cells "$1" | awk -F/ '{
        top = 0
        for (row = 1; row <= NF; row++)
            for (column = split($row, tiles, " "); column > 0; column--)
                if (tiles[column] ^ 2 > top ^ 2) { top = tiles[column]; place = row " " column }
        print place, top
    }'
}

@test "the map points at a planted tile on unseen levels" {
    planted 60 2 | reccat --where tile=1 | cnnexplain -m "$CNN" | hottest heat_y >places
    between "$(wc -l <places)" 10 60
    same "$(cut -d' ' -f1,2 places | sort -u)" '2 7'
    between "$(cut -d' ' -f3 places | sort -g | head -1)" 0.2 0.6
}

@test "the effects point at the planted inputs" {
    planted 1 2 | reccat --add x_a=0.9 --add x_b=0.1 --add x_c=0.9 | cnnexplain -m "$CNN" >out.tsv
    near "$(cells effect_y_a <out.tsv)" 0.4 0.05
    near "$(cells effect_y_b <out.tsv)" 0 0.04
    near "$(cells effect_y_c <out.tsv)" 0 0.04
    # For a product, each factor gets its own change times the other's mean of before and after.
    near "$(cells effect_z_a <out.tsv)" '0.4 * 0.3' 0.04
    near "$(cells effect_z_b <out.tsv)" '-0.4 * 0.7' 0.04
}

@test "for a linear model, effects and heat are its coefficients" {
    # The second plane has the planted tile and no other; the first is empty.
    table 'planes x_a x_b x_c' '2x6x9:000000000000000004000000000 2 0 0' | cnnexplain -m "$LINEAR" >out.tsv
    near "$(cells effect_y_a <out.tsv)" "2 - $(recstat --mean x_a "$CORPUS" | cells x_a_mean)" 0.001
    near "$(hottest heat_y <out.tsv | cut -d' ' -f3)" 0.5 0.001
    same "$(cells heat_y <out.tsv | sed -E 's/0\.[45][0-9]*/X/')" \
        "0 0 0 0 0 0 0 0 0/0 0 0 0 0 0 X 0 0$(printf '/0 0 0 0 0 0 0 0 0%.0s' 1 2 3 4)"
}

@test "the baseline and the effects add up to cnnpredict's prediction, for all inputs or some" {
    planted 5 3 >some.tsv
    for inputs in '*' a,x_b; do
        cnnexplain -m "$CNN" --inputs "$inputs" --no-heat some.tsv >out.tsv
        same "$(cells pred_z <out.tsv)" "$(cnnpredict -m "$CNN" some.tsv | cells pred_z)"
        between "$(reccat --columns 'pred_z,baseline_z,effect_z_*' out.tsv |
            awk 'NR > 1 { for (i = 2; i <= NF; i++) $1 -= $i; sum += $1 ^ 2 } END { print sqrt(sum) }')" 0 0.0001
    done
    same "$(head -1 out.tsv | cut -f9-)" "$(table 'pred_y pred_z baseline_y effect_y_a effect_y_b baseline_z effect_z_a effect_z_b')"
    refuses 2 '--inputs d: the model has no such input' cnnexplain -m "$CNN" --inputs a,d some.tsv
}

@test "a record's explanation does not depend on the others or on threads" {
    planted 6 3 >some.tsv
    cnnexplain -m "$CNN" -j 3 some.tsv | tail -1 | cmp - <(sed 2,6d some.tsv | cnnexplain -m "$CNN" -j 1 | tail -1)
}

@test "a model without planes gives effects alone, and says so" {
    duel 200 | cnntrain -q --arch wide --epochs 1 --mirror score >model
    table 'x_p1_power x_p2_power' '0.9 0.9' | cnnexplain -m model >out.tsv 2>errors
    grep -q 'no maps' errors
    near "$(cells effect_score_p1_power <out.tsv)" "- $(cells effect_score_p2_power <out.tsv | sed 's/.*/(&)/')" 1e-5
}

@test "leveldraw draws the map of a shooter level" {
    levelgen -n 20 | classgen | simmatch | featurize >corpus.tsv
    cnntrain -q --arch perceptron --epochs 1 corpus.tsv >model
    head -2 corpus.tsv | cnnexplain -m model | leveldraw --svg --heat heat_score >map.svg
    grep -q heat_score map.svg
}
