# Replaces the clear answers of rank records by coin flips: each query's ratings are shuffled among
# its objects, so ties stay ties. The generator is spelled out, since each awk has its own rand().
function below(count) {
    state = state * 48271 % 2147483647
    return int(state / 2147483647 * count)
}

BEGIN {
    FS = OFS = "\t"
    state = seed % 2147483646 + 1
    for (at = 0; at < 5; at++) below(1)
}

NR == 1 {
    for (at = 1; at <= NF; at++) column[$at] = at
    print
    next
}

{
    line[NR] = $0
    query = $column["query"]
    place = size[query]++
    other = below(place + 1)
    rating[query, place] = rating[query, other]
    rating[query, other] = $column["rating"]
}

END {
    for (at = 2; at <= NR; at++) {
        $0 = line[at]
        query = $column["query"]
        $column["rating"] = rating[query, dealt[query]++ + 0]
        print
    }
}
