load helpers

@test "without the peers' packages the other parts run, and the report says what is missing" {
    make -s -C "$ROOT/pipelines" bench SIZE=small SETUPS=40 PYTHON=false PARTS='network engine threads' OUT=out
    grep -q 'Left out.*: network\.' out/report.html
    same "$(cells work <out/threads.table.tsv | xargs)" 'simmatch cnntrain'
    between "$(cells 'ticks a second' <out/engine.table.tsv)" 1 1e12
}

@test "a race's ratio is the median of its rounds, judged against the aim" {
    table 'task kernels round side per_second' 'train avx2 1 ours 30' 'train avx2 1 peer 10' 'train avx2 2 ours 20' \
        'train avx2 2 peer 10' 'train avx2 3 ours 450' 'train avx2 3 peer 50' 'train avx512 1 ours 30' 'train avx512 1 peer 10' >race.tsv
    awk -f "$ROOT/pipelines/common/table.awk" -f "$ROOT/pipelines/bench/ratios.awk" "$ROOT/pipelines/bench/races.tsv" race.tsv >table.tsv
    same "$(cut -f 4- table.tsv | tail -n 2 | xargs)" '30 10 3 2 to 9 2.5 met 30 10 3 3 to 3 4 missed'
}
