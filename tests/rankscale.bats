#!/usr/bin/env bats
load helpers
load rank

@test "two objects differ by the log odds of their clear answers, whatever the ties" {
    for ties in '' 'p q both'; do
        answers 'p q a' 'q p b' 'p q a' 'p q b' ${ties:+"$ties"} | rankscale -q --prior 100 >out.tsv
        same "$(picked id <out.tsv)" p,q
        near "$(cells rating <out.tsv | head -1)" 'log(3) / 2' 0.002
    done
    same "$(picked n,component <out.tsv)" '5 1,5 1'
}

@test "an object that always wins stays finite, and one answer leaves it in doubt" {
    answers 'p q a' 'r s a' 'r s a' 'r s a' 'r s a' | rankscale -q 2>said >out.tsv
    same "$(picked id,component <out.tsv)" 'p 1,q 1,r 2,s 2'
    grep -q '2 components' said
    near "$(cells rating <out.tsv | head -1)" 0.7408 0.001 # r / 4 = 1 / (1 + e^(2r))
    between "$(cells rating_lo <out.tsv | head -1)" -5 0
}

@test "the intervals cover about 95% of the planted ratings" {
    for SEED in {1..8}; do
        export SEED
        simulated 40 1 -n 1000 --utility f1=1 --ties 0.2 --truth truth.tsv | rankscale -q --resamples 100 |
            reccat --columns id,rating_lo,rating_hi | reccat --join truth.tsv --key id
    done | reccat --columns rating_lo,rating,rating_hi >out.tsv
    between "$(awk 'NR > 1 { n += $1 <= $2 && $2 <= $3 } END { print n / 320 }' out.tsv)" 0.91 0.985
}

@test "raters are resampled whole, so repeating their answers does not narrow the intervals" {
    ranksim --make-objects 8 | ranksim -q -n 200 --utility f1=1 >answers.tsv
    width() { rankjoin -q "$@" | rankscale -q | awk 'NR > 1 { sum += $4 - $3 } END { print sum / 8 }'; }
    near "$(width answers.tsv answers.tsv answers.tsv answers.tsv)" "$(width answers.tsv)" 0.1
}

@test "alpha and side bias match a hand-worked case" {
    # Unit pq has win, win, loss and unit rs has tie, tie: 1 - 4 * 2 / (25 - 4 - 2 * 1.5^2). ann's second answer does not count.
    table 'rater a b choice' 'ann p q a' 'bob q p b' 'cy q p a' 'ann r s both' 'bob r s neither' 'ann q p a' 'cy p r a' |
        rankjoin -q | rankscale --agreement >out.tsv
    near "$(cells alpha <out.tsv)" '1 - 8 / 16.5' 0.00001
    same "$(picked alpha_pairs,raters,objects,pairs,ties,a_share,a_p <out.tsv)" '2 3 4 7 2 0.8 0.375'
}

@test "agreement is near 1 for raters of one mind, and near 0 for coin flips" {
    simulated 30 1 -n 1500 --utility f1=1 --noise 0.001 | rankscale --agreement >sure.tsv
    between "$(cells split_half <sure.tsv)" 0.95 1
    between "$(cells alpha <sure.tsv)" 0.99 1
    simulated 30 1 -n 1500 | rankscale --agreement >luck.tsv
    near "$(cells split_half <luck.tsv)" 0 0.4
    near "$(cells alpha <luck.tsv)" 0 0.06
}

@test "threads change nothing, one query gives no interval, and no records give a header" {
    simulated 10 1 -n 100 --utility f1=1 >ranks.tsv
    rankscale -j 1 ranks.tsv | cmp - <(rankscale -j 3 ranks.tsv)
    same "$(table 'query id rating' '1 p 1' '1 q 3' '1 r 2' | rankscale | picked id,rating_lo)" 'q ,r ,p '
    same "$(head -1 ranks.tsv | rankscale)" "$(table 'id rating rating_lo rating_hi n component')"
}

@test "the order of the records changes neither the intervals nor the split halves" {
    simulated 10 1 -n 100 --utility f1=1 >ranks.tsv
    (head -1 ranks.tsv && tail -n +2 ranks.tsv | tac) >reversed.tsv
    rankscale -q --resamples 50 ranks.tsv | cmp - <(rankscale -q --resamples 50 reversed.tsv)
    rankscale -q --agreement ranks.tsv | cmp - <(rankscale -q --agreement reversed.tsv)
}
