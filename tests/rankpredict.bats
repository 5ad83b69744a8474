#!/usr/bin/env bats
load helpers
load rank

setup() {
    start_test
    table 'id size feature_set' 'p 10 one' 'q 30 one' >objects.tsv
    answers 'q p a' >ranks.tsv
    ranksvm -q --kernel linear -C 0.5 -o model ranks.tsv
}

@test "any table with the features is rated, in its own units" {
    same "$(table 'name size' 'new 50' 'old 0' | rankpredict -m model)" "$(table 'name size pred_rating' 'new 50 1' 'old 0 -0.25')"
    same "$(rankpredict -m model ranks.tsv | picked id,pred_rating)" 'q 0.5,p 0'
    same "$(echo x_size | rankpredict -m model)" "$(table 'x_size pred_rating')"
}

@test "missing, non-finite and differently encoded features are refused" {
    refuses 1 'no column x_size' rankpredict -m model <(table id p)
    refuses 1 ':3: size is "nan"' rankpredict -m model <(table size 1 nan)
    refuses 1 ':2: feature_set is "two", but the model learned from "one"' rankpredict -m model <(table 'size feature_set' '1 two')
}

@test "a model that is cut, absent or no model is refused" {
    head -c -1 model >cut.model
    refuses 1 cut.model rankpredict -m cut.model objects.tsv
    refuses 1 ranks.tsv rankpredict -m ranks.tsv objects.tsv
    refuses 2 'name a model with -m' rankpredict objects.tsv
}

@test "models of format version 1 still open" {
    # Each learned that size 30 beats size 10: the SVMs once with C = 0.5, and the network three times in four.
    for expected in 'linear 0.5' 'rbf 0.63212' 'network 1.0986'; do
        rankpredict -m "$FIXTURES/formats/rank-${expected% *}-1.model" objects.tsv | cells pred_rating >ratings
        near "$(awk 'NR == 1 { first = $1 } NR == 2 { print $1 - first }' ratings)" "${expected#* }" 0.001
    done
}
