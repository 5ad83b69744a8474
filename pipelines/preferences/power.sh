#!/usr/bin/env bash
# power.sh SEED STUDIES OBJECTS TIES: how often simulated studies of each size find an effect of each
# strength. Every study has new objects, and f5 stands for their appeal that no feature measures.
set -euo pipefail
seed=$1 studies=$2 objects=$(($3 < 4 ? 4 : $3)) ties=$(awk -v share="$4" 'BEGIN { print (share > 0.99 ? 0.99 : share) }')
sizes=(50 100 200 400 800 1600 3200)
total=$(($(IFS=+ && echo "${sizes[*]}")))
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

# Each size is a group of raters who give one answer each.
{ echo group,share && for size in "${sizes[@]}"; do echo "$size,$size"; done; } >"$scratch/sizes.csv"
for study in $(seq "$studies"); do
    ranksim -s "$seed$study" --make-objects "$objects" --width 5 -o "$scratch/objects.tsv"
    ranksim -s "$seed$study" -n "$total" --raters "$total" --groups "$scratch/sizes.csv" --ties "$ties" \
        --utility 'f2=0.1 f3=0.2 f4=0.4 f5=0.5' "$scratch/objects.tsv" |
        rankjoin -q --objects "$scratch/objects.tsv" |
        rankcorr -q -j 1 -s "$seed$study" --by group --features f1,f2,f3,f4 --permutations 199
done | awk -F'\t' -v OFS='\t' -v sizes="${sizes[*]}" -v studies="$studies" '
    $1 != "group" { found[$1, $2] += $6 != "" && $6 <= 0.05 }
    END {
        print "answers", "none", "weak", "moderate", "strong"
        for (at = 1; at <= split(sizes, size, " "); at++) {
            row = size[at]
            for (feature = 1; feature <= 4; feature++) row = row OFS sprintf("%.1f", 100 * found[size[at], "x_f" feature] / studies)
            print row
        }
    }'
