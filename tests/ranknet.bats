#!/usr/bin/env bats
load helpers
load rank

accuracy() {
    ranknet --folds 3 "$@" ranks.tsv | cells accuracy
}

@test "trained networks learn a taste for the middle, which a linear or a random one cannot" {
    simulated 60 2 -n 600 --utility 'f1^2=-3' >ranks.tsv
    between "$(accuracy)" 0.82 0.95
    between "$(accuracy --train evolve)" 0.78 0.95
    between "$(accuracy --hidden 0)" 0.4 0.65
    between "$(accuracy --train random)" 0.42 0.58
}

@test "a linear model without decay finds the log odds" {
    table 'id size' 'p 10' 'q 30' >objects.tsv
    answers 'q p a' 'q p a' 'q p a' 'q p b' | ranknet -q --hidden 0 --decay 0 -o model
    near "$(rankpredict -m model objects.tsv | cells pred_rating | tail -1)" 'log(3)' 0.01
}

@test "the stored network rates as the trained one did" {
    simulated 30 4 -n 300 --utility 'f1=1 f2*f3=1' >ranks.tsv
    ranknet -o model ranks.tsv 2>said
    right=$(rankpredict -m model ranks.tsv | reccat --columns rating,pred_rating |
        awk 'NR > 1 { lead += $1 ? $2 : -$2; if (NR % 2) { n += lead > 0; lead = 0 } } END { printf "%.2f", n / 3 }')
    grep -qF "$right% of the 300 training pairs" said
}

@test "selection and nesting work as for ranksvm, on any threads and processor" {
    simulated 30 3 -n 300 --utility f2=2 >ranks.tsv
    ranknet -j 3 --folds 3 --select backward --nested ranks.tsv >out.tsv
    same "$(reccat --where step=2 out.tsv | cells features) $(picked step <out.tsv)" 'x_f2 0,1,2,nested'
    PROXYPLAY_KERNELS=portable ranknet -j 1 --folds 3 --select backward --nested ranks.tsv | cmp - out.tsv
}

@test "the random baseline is the mean of ten networks" {
    simulated 30 3 -n 300 --utility f2=2 >ranks.tsv
    same "$(accuracy --train random)" "$(accuracy --train random --networks 10)"
    [[ $(accuracy --train random) != "$(accuracy --train random --networks 1)" ]]
    refuses 2 '--networks needs --folds' ranknet --networks 3 ranks.tsv
}
