#!/usr/bin/env bats
load helpers
load net

setup_file() {
    export MODEL=$BATS_FILE_TMPDIR/model CORPUS=$BATS_FILE_TMPDIR/corpus.tsv
    planted 300 | reccat --add feature_set=planted --add rule_wind=2 |
        awk -v OFS='\t' '{ print $0, NR == 1 ? "rule_rain" : NR % 3 }' >"$CORPUS"
    fit --epochs 2 "$CORPUS" >"$MODEL"
}

@test "predictions are added, or replaced, and the rest passes through" {
    cnnpredict -m "$MODEL" "$CORPUS" >out.tsv
    same "$(head -1 out.tsv)" "$(head -1 "$CORPUS")$(table '_ pred_y pred_z')"
    reccat --drop 'pred_*' out.tsv | cmp - "$CORPUS"
    cnnpredict -m "$MODEL" out.tsv | cmp - out.tsv
    head -1 "$CORPUS" | cnnpredict -m "$MODEL" | cmp - <(head -1 out.tsv)
}

@test "the order of records and columns, shards and threads change no prediction" {
    cnnpredict -m "$MODEL" -j 1 "$CORPUS" >out.tsv
    reccat -b "$CORPUS" | cnnpredict -m "$MODEL" -j 3 | cmp - out.tsv
    (head -1 "$CORPUS" && tail -n 77 "$CORPUS" | tac) | reccat --columns 'x_c,x_b,x_a,planes,feature_set,rule_*' |
        cnnpredict -m "$MODEL" | cells pred_y | tac | cmp - <(cells pred_y <out.tsv | tail -n 77)
}

@test "models of format version 1 still give their predictions, with every set of kernels" {
    for kind in cnn wide; do
        for kernels in portable avx2 avx512; do
            PROXYPLAY_KERNELS=$kernels cnnpredict -m "$FIXTURES/formats/surrogate-$kind-1.model" \
                "$FIXTURES/formats/surrogate-1.tsv" >out.tsv
            between "$(recstat --error "torch_$kind,pred_y" out.tsv | cells mae)" 0 1e-5
        done
    done
}

@test "other features are refused, by name" {
    refuses 1 ':2: feature_set is "other", but the model is for other features: "planted"' \
        cnnpredict -m "$MODEL" <(reccat --add feature_set=other --drop x_a "$CORPUS")
    refuses 1 ':200: feature_set is "other"' cnnpredict -m "$MODEL" <(sed 200s/planted/other/ "$CORPUS")
    refuses 1 'there is no feature_set' cnnpredict -m "$MODEL" <(reccat --drop feature_set "$CORPUS")
    refuses 1 'no column x_b' cnnpredict -m "$MODEL" <(reccat --drop x_b "$CORPUS")
    refuses 1 'planes are 2x9x6, but the model is for 2x6x9' cnnpredict -m "$MODEL" <(sed s/2x6x9/2x9x6/ "$CORPUS")
}

@test "damaged planes are refused, and capitals, a padding digit and spaces round cells are read" {
    refuses 1 ':5: character 1 of the bits in planes is not a hex digit' cnnpredict -m "$MODEL" <(sed '5s/9:./9:g/' "$CORPUS")
    refuses 1 ':5: planes should be CxHxW:' cnnpredict -m "$MODEL" <(sed 5s/x9:/:/ "$CORPUS")
    refuses 1 ':2: planes has bits set after its last tile' cnnpredict -m "$MODEL" <(sed -E 's/9:[0-9a-f]+/&1/' "$CORPUS")
    sed -E 's/9:[0-9a-f]+/\U&0 /; s/2x6x|planted/ &/g' "$CORPUS" | cnnpredict -m "$MODEL" | cells pred_y >padded
    cnnpredict -m "$MODEL" "$CORPUS" | cells pred_y | cmp - padded
}

@test "other rules give one warning, and rules that varied give none" {
    warnings() { reccat "$@" "$CORPUS" | cnnpredict -m "$MODEL" -o out.tsv 2>&1; }
    is_empty "$(warnings --add rule_wind=2.0 --add rule_rain=50)"
    same "$(warnings --add rule_wind=3)" 'cnnpredict: rule_wind is 3 here, but the model was trained with 2'
    same "$(wc -l <out.tsv)" 301
    [[ $(warnings --drop rule_wind) == *'rule_wind is not set here'* ]]
    [[ $(warnings --add rule_fog=1) == *'rule_fog is 1 here, but the model was trained with its default' ]]
    [[ $(sed '150s/planted\t2/planted\t4/' "$CORPUS" | cnnpredict -m "$MODEL" 2>&1 >out.tsv) == *':150: rule_wind is 4 here'* ]]
}

@test "a model that is missing, cut, of another kind or at odds with itself is refused" {
    refuses 2 '-m FILE' cnnpredict "$CORPUS"
    head -c 20000 "$MODEL" >cut.model
    refuses 1 cut.model cnnpredict -m cut.model "$CORPUS"
    refuses 1 proxyplay-surrogate cnnpredict -m "$FIXTURES/formats/rank-linear-1.model" "$CORPUS"
    edit() { LC_ALL=C sed -E "1s/(\"checksum\":)\"[0-9a-f]{8}\"/\\1\"none\"    /; 1$1" "$MODEL" >edited.model; }
    edit 's/\[128\]/[127]/'
    refuses 1 'edited.model: the tensor hidden1.weight' cnnpredict -m edited.model "$CORPUS"
    edit 's/\[2,6,9\]/[2,0,9]/'
    refuses 1 'edited.model: metadata "planes"' cnnpredict -m edited.model "$CORPUS"
    edit s/x_b/x_a/
    refuses 1 'the input x_a is given twice' cnnpredict -m edited.model "$CORPUS"
}

@test "an input far outside the corpus draws a warning with its line, and the corpus itself draws none" {
    is_empty "$(cnnpredict -m "$MODEL" -o out.tsv "$CORPUS" 2>&1)"
    input=$(head -1 "$CORPUS" | cut -f 3)
    awk -F'\t' -v OFS='\t' 'NR == 7 { $3 = 9 } 1' "$CORPUS" >far.tsv
    refuses 0 "far.tsv:7: $input is 9, far outside the model's corpus" cnnpredict -m "$MODEL" far.tsv
}

@test "many records far outside the corpus draw one warning, with the first line and a count" {
    awk -F'\t' -v OFS='\t' 'NR > 6 && NR % 2 { $3 = NR + 2 } 1' "$CORPUS" >far.tsv
    for threads in 1 3; do
        cnnpredict -q -j $threads -m "$MODEL" -o out.tsv far.tsv 2>said
        same "$(wc -l <said)" 1
        grep -q "far.tsv:7: .* is 9, far outside.*($(awk 'NR > 6 && NR % 2' far.tsv | wc -l) such records in all)" said
    done
}
