#!/usr/bin/env bats
load helpers
load net

@test "each network learns a planted cause, and those with hidden layers learn a product too" {
    planted 3000 >corpus.tsv
    for arch in cnn mlp wide perceptron; do
        fit --arch $arch --epochs 12 --batch 32 --rate 0.004 --report $arch.tsv corpus.tsv >model
        between "$(reported $arch.tsv y r2)" 0.95 1
    done
    between "$(reported cnn.tsv z r2)" 0.95 1
    between "$(reported wide.tsv z r2)" 0.95 1
    # Of the variance of a product of two uniform numbers, a straight line explains 6/7.
    between "$(reported perceptron.tsv z r2)" 0.7 0.9
}

@test "the linear model finds the exact coefficients" {
    planted 400 >corpus.tsv
    fit --arch linear --ridge 1e-9 corpus.tsv >model
    planted 50 2 | cnnpredict -m model >predicted.tsv
    between "$(recstat --error y,pred_y predicted.tsv | cells mae)" 0 0.0005
}

@test "the paper's network has the paper's layers" {
    levelgen -n 20 | classgen | simmatch | featurize | cnntrain -q --epochs 1 >model
    head -c 4000 model | tr -cd '[:print:]' | grep -oE '"[a-z0-9]+\.weight":\{[^}]*\}' |
        sed -E 's/^"([a-z0-9]+).*"shape":\[([0-9,]+)\].*/\1 \2/' | sort >shapes
    same "$(xargs <shapes)" 'classes 8,16 conv1 16,8,5,5 conv2 32,16,5,5 hidden1 128,808 output 2,128'
}

@test "the report is the error of the saved model on the validation records" {
    planted 300 | awk -v OFS='\t' '{ print $0, NR == 1 ? "split" : NR % 4 ? "train" : "Validation" }' >corpus.tsv
    fit --epochs 3 --seed 9 --report report.tsv corpus.tsv >model
    same "$(head -1 report.tsv)" "$(table 'arch seed target mae r2 n')"
    same "$(reccat --columns arch,seed,target,n report.tsv | tail -2)" "$(table 'cnn 9 y 75' 'cnn 9 z 75')"
    grep -v train corpus.tsv | cnnpredict -m model | recstat --error y,pred_y >check.tsv
    near "$(reported report.tsv y r2)" "$(cells r2 <check.tsv)" 0.0001
    near "$(reported report.tsv y mae)" "$(cells mae <check.tsv) / 1.5" 0.0001
}

@test "training stops when patience runs out, and keeps the best epoch" {
    # The validation records follow the opposite law, so learning only makes them worse.
    duel 2000 | awk -v OFS='\t' 'NR % 5 == 0 { $4 = 1 - $4 } { print $0, NR == 1 ? "split" : NR % 5 ? "train" : "validation" }' >corpus.tsv
    cnntrain -q --arch mlp --target score:0:1 --patience 3 --log log.tsv corpus.tsv >model
    best=$(sort -g -k5 <(tail -n +2 log.tsv) | head -1 | cut -f3)
    same "$(cells epoch <log.tsv | tail -1)" $((best + 3))
    cnntrain -q --arch mlp --target score:0:1 --epochs "$best" corpus.tsv >stopped
    cmp <(cnnpredict -m model corpus.tsv) <(cnnpredict -m stopped corpus.tsv)
}

@test "threads and the encoding of the records change nothing, and the seed does" {
    planted 400 >corpus.tsv
    for arch in cnn mlp linear wide; do
        fit --arch $arch --epochs 2 -j 1 corpus.tsv >one
        reccat -b corpus.tsv | fit --arch $arch --epochs 2 -j 3 | cmp - one
    done
    fit --arch wide --epochs 2 --seed 2 corpus.tsv >other
    [[ $(cnnpredict -m one corpus.tsv) != "$(cnnpredict -m other corpus.tsv)" ]]
}

@test "a tenth is held out, in whole groups where asked" {
    planted 205 | awk -v OFS='\t' '{ print $0, NR == 1 ? "map" : NR % 5 }' >corpus.tsv
    held_out() { fit --arch linear --report report.tsv "$@" corpus.tsv >model && reported report.tsv y n; }
    same "$(held_out) $(held_out --split-by map) $(held_out --split-by map --validation 0.4)" '21 41 82'
    same "$(held_out --validation 0) $(reported report.tsv y r2)" '0 '
    refuses 1 'one group' fit --split-by all <(reccat --add all=1 corpus.tsv)
    refuses 1 'no column mop' fit --split-by mop corpus.tsv
}

@test "unfinished matches are skipped and counted, unless kept" {
    duel 100 | awk -v OFS='\t' '{ print $0, NR == 1 ? "finished" : (NR > 21) }' >corpus.tsv
    [[ $(cnntrain --arch linear corpus.tsv 2>&1 >model) == *'72 matches to learn from, 8 to validate on, 20 unfinished'* ]]
    [[ $(cnntrain --arch linear --keep-unfinished corpus.tsv 2>&1 >model) == *'90 matches to learn from, 10 to'* ]]
    refuses 1 'all 20 matches have finished 0' cnntrain <(head -21 corpus.tsv)
}

@test "planes alone will do, and so will numbers of any scale with a target's own range" {
    planted 2000 >corpus.tsv
    reccat --drop 'x_*' corpus.tsv | cnntrain -q --target tile --epochs 8 --batch 16 --report planes.tsv >model
    between "$(reported planes.tsv tile r2)" 0.9 1
    awk -v OFS='\t' 'NR == 1 { print "x_gold", "x_fixed", "cost"; next } { print 5000 + 900 * $3, 7, -3e6 * $3 }' corpus.tsv |
        cnntrain -q --target cost --epochs 10 >model
    near "$(table 'x_gold x_fixed' '5450 99' | cnnpredict -m model | cells pred_cost)" -1.5e6 5e4
}

@test "a declared symmetry teaches the side that was never seen, and holds exactly" {
    duel 3000 >all.tsv
    awk 'NR == 1 || $2 > $3' all.tsv | cnntrain -q --arch wide --hidden 32,32 --epochs 10 --mirror score >model
    between "$(awk 'NR == 1 || $2 < $3' all.tsv | cnnpredict -m model | recstat --error score,pred_score | cells mae)" 0 0.01
    near "$(table 'x_p1_power x_p2_power' '0.3 0.3' | cnnpredict -m model | cells pred_score)" 0.5 1e-6
}

@test "targets of the two sides change places" {
    duel 500 | awk -v OFS='\t' 'NR == 1 { print "x_red", "x_blue", "gold_red", "gold_blue"; next } { print $2, $3, $2, $3 }' >corpus.tsv
    cnntrain -q --arch mlp --epochs 2 --sides red,blue --target gold_red:0:1 --target gold_blue:0:1 corpus.tsv >model
    table 'x_red x_blue' '0.9 0.2' '0.2 0.9' | cnnpredict -m model >out.tsv
    same "$(cells pred_gold_red <out.tsv)" "$(cells pred_gold_blue <out.tsv | tac)"
    refuses 2 'the same range' cnntrain --sides red,blue --target gold_red:0:1 --target gold_blue:0:2 corpus.tsv
    refuses 1 'there is gold_red but no gold_blue' cnntrain --sides red,blue --target gold_red corpus.tsv
    refuses 1 'no x_ column has p1 or p2' cnntrain --mirror gold_red --target gold_red corpus.tsv
    refuses 1 'only a square level' fit --sides a,b --turn transpose <(planted 20)
}

@test "averaged repeats keep their weight, and balance shifts it to the rare" {
    line() { cnntrain -q --arch linear --ridge 1e-9 --validation 0 --target y:0:1 "$@" corpus.tsv >model; }
    at() { table x_a "$1" | cnnpredict -m model | cells pred_y; }
    # The least squares line through these is 1/5 + 0 x; through the three means it would be 1/3.
    table 'x_a y' '-1 0' '-1 0' '0 1' '1 -0.5' '1 0.5' >corpus.tsv
    line --average-repeats
    near "$(at 0)" 0.2 1e-5
    # Four zeros weigh a half each, and a lone one weighs one.
    table 'x_a y' '0 0' '0 0' '0 0' '0 0' '0 1' >corpus.tsv
    line --balance y
    near "$(at 0)" 1/3 1e-5
}

@test "a bad record is named, and leaves no model and no report" {
    planted 30 >corpus.tsv
    spoil() { awk -v OFS='\t' "NR == 7 { \$$1 = \"$2\" } 1" corpus.tsv >bad.tsv; }
    spoil 3 NaN
    refuses 1 'bad.tsv:7: x_a is "NaN"' fit -o model --report report.tsv bad.tsv
    [[ ! -e model && ! -e report.tsv ]]
    spoil 7 ''
    refuses 1 'bad.tsv:7: y is empty' fit bad.tsv
    spoil 4 1e30
    refuses 1 'bad.tsv:7: x_b is' fit bad.tsv
    spoil 2 1x2x2:f
    refuses 1 'bad.tsv:7: planes are 1x2x2, but the model is for 2x6x9' fit bad.tsv
    spoil 2 2x6x9:ff
    refuses 1 'bad.tsv:7: planes has 2 hex digits, but 2x6x9 takes 27' fit bad.tsv
    cat <(reccat --add feature_set=a corpus.tsv) <(reccat --add feature_set=b corpus.tsv | tail -1) >bad.tsv
    refuses 1 'bad.tsv:32: feature_set is "b", but the corpus began with other features' fit bad.tsv
    refuses 1 'use train or validation' fit <(reccat --add split=test corpus.tsv)
}

@test "a corpus that cannot be learnt from is refused with the cause" {
    planted 30 >corpus.tsv
    refuses 1 'no column duration' cnntrain corpus.tsv
    refuses 1 'featurize adds them' fit <(reccat --drop 'planes,x_*' corpus.tsv)
    refuses 1 'no records to learn from' fit <(head -1 corpus.tsv)
    refuses 1 'there is one record' fit <(head -2 corpus.tsv)
    refuses 1 'no record has split train' fit <(reccat --add split=validation corpus.tsv)
    refuses 1 'a network takes 1 to 256 planes' fit <(reccat --add planes=9x9999x9:0 corpus.tsv)
    refuses 1 'the loss overflowed' cnntrain --target y:0:1e-25 corpus.tsv
    refuses 1 'No space left' fit --epochs 1 -o /dev/full corpus.tsv
    [[ $(cnntrain -q --target y:0:0.01 --epochs 1 corpus.tsv 2>&1 >model) == *'far outside its range of 0 to 0.01'* ]]
}

@test "a wrong call is refused before any record is read" {
    refuses 2 'write NAME:MIN:MAX' cnntrain --target score:1
    refuses 2 'MIN below its MAX' cnntrain --target score:1:0
    refuses 2 'given twice' cnntrain --target score --target Score
    refuses 2 '--mirror win: that is not a target' cnntrain --mirror win
    refuses 2 'a layer has 1 to 1024 nodes' cnntrain --hidden 64,0
    refuses 2 'has no hidden layers' cnntrain --arch linear --hidden 8
    refuses 2 'part of a symmetry' cnntrain --turn none
    refuses 2 'a file of their own' cnntrain --report -
    refuses 1 'nowhere/report.tsv' cnntrain --report nowhere/report.tsv
}
