#!/usr/bin/env bash
# check.sh coins|planted|false-alarms|coverage SEED STUDIES: tests a method on many simulated studies,
# whose truth is known. Each check prints lines of a measure and one study's value, from 0 to 1.
# shellcheck disable=SC2317 # the checks are called by name
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

# study OBJECTS FEATURES OPTION...: the rank records of a new study.
study() {
    ranksim -s "$seed" --make-objects "$1" --width "$2" -o "$scratch/objects.tsv"
    ranksim -q -s "$seed" "${@:3}" "$scratch/objects.tsv" | rankjoin -q --objects "$scratch/objects.tsv"
}

# As many objects, features and clear answers as the paper's experts had.
coins() {
    study 64 18 -n 206 | ranksvm -q -j 1 -s "$seed" --folds 3 --select backward --nested | awk -F'\t' -v OFS='\t' '
        $9 == 1 { print "Accuracy of the best step on 206 coin flips", "", $3 }
        $1 == "nested" { print "Nested accuracy on 206 coin flips", 50, $3 }'
}

planted() {
    study 64 18 -n 984 --utility 'f1=1 f2=-1 f3^2=-1' >"$scratch/ranks.tsv"
    for way in forward backward 'backward --fold-by object'; do
        # shellcheck disable=SC2086 # a way may be several words
        ranksvm -q -j 1 -s "$seed" --folds 3 --stop-at 3 --select $way "$scratch/ranks.tsv" |
            awk -F'\t' -v OFS='\t' -v way="$way" '
            $6 == 3 { print "--select " way " ends at the 3 planted features of 18", 100, $2 == "x_f1,x_f2,x_f3" }'
    done
}

false-alarms() {
    study 30 2 -n 1500 --utility f1=1 | rankcorr -q -j 1 -s "$seed" --features f2 | awk -F'\t' -v OFS='\t' '
        NR == 2 {
            print "An irrelevant feature has binomial p of 0.05 or less", "", $4 <= 0.05
            print "An irrelevant feature has p_objects of 0.05 or less", 5, $5 <= 0.05
        }'
}

coverage() {
    study 30 1 -n 1500 --utility f1=1 --ties 0.2 --truth "$scratch/truth.tsv" | rankscale -q -j 1 -s "$seed" |
        reccat --columns id,rating_lo,rating_hi | reccat --join "$scratch/truth.tsv" --key id |
        reccat --columns rating_lo,rating,rating_hi | awk -F'\t' -v OFS='\t' '
        NR > 1 { covered += $1 <= $2 && $2 <= $3 }
        END { print "A 95% interval of rankscale holds the planted rating", 95, covered / (NR - 1) }'
}

{
    printf 'measure\tideal\tvalue\n'
    for number in $(seq "$3"); do
        seed=$2$number
        "$1"
    done
} | recstat --by measure,ideal --mean value | awk -F'\t' -v OFS='\t' '
    NR == 1 { print "measure", "found, %", "ideal, %", "studies"; next }
    { print $1, sprintf("%.1f ± %.1f", 100 * $4, 100 * $6), $2, $3 }'
