#!/usr/bin/env bash
# learners.sh OPTION... RANKS: every learner on all the features, with the usual folds and on unseen objects.
set -euo pipefail
gamma=$(head -1 "${!#}" | awk -F'\t' '{ print 1 / gsub(/\tx_/, "") }')

while IFS='|' read -r learner command; do
    for folds in usual object; do
        by=()
        [[ $folds == usual ]] || by=(--fold-by "$folds")
        # shellcheck disable=SC2086 # a command may carry options
        "$(dirname "$0")/if-enough.sh" $command "${by[@]}" "$@" </dev/null |
            awk -v cells="$learner\t$folds" '{ print (NR == 1 ? "learner\tfolds" : cells) "\t" $0 }'
    done
done <<END | reccat
RankSVM, RBF|$RANKSVM
RankSVM, RBF, gamma 1/features|$RANKSVM --gamma $gamma
RankSVM, linear|$RANKSVM --kernel linear
RankSVM, polynomial|$RANKSVM --kernel poly
RankSVM, RBF, PLT's form|${RANKSVM%% *} --nu 0.5
network, backpropagation|$RANKNET
network, neuroevolution|$RANKNET --train evolve
10 random networks|$RANKNET --train random
END
