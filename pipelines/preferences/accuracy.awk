# For each way to fold, in percent: the best step's accuracy and the nested one, as means over the
# seeds with half their 95% interval.
function add(name, value) {
    runs[kind, name]++
    sums[kind, name] += value
    squares[kind, name] += value * value
}

function summary(name,    n, mean, variance, t) {
    n = runs[kind, name]
    mean = sums[kind, name] / n
    if (n == 1) return sprintf("%.1f", 100 * mean)
    variance = abs(squares[kind, name] - n * mean * mean) / (n - 1)
    split("12.71 4.30 3.18 2.78 2.57 2.45 2.36 2.31 2.26", t, " ")
    return sprintf("%.1f ± %.1f", 100 * mean, 100 * (n <= 10 ? t[n - 1] : 1.96 + 2.6 / (n - 1)) * sqrt(variance / n))
}

{ kind = table; sub(/-[0-9]+$/, "", kind) }
number("best") { add("best", number("accuracy")) }
cell("step") == "nested" { add("nested", number("accuracy")); add("pairs", number("pairs")) }

END {
    print "tested on", "nested", "best step", "pairs tested"
    split("selection forward raters-unseen objects-unseen coins", kinds, " ")
    split("new answers|new answers, going forward|new raters|new objects|coin flips", labels, "|")
    for (at = 1; at <= 5; at++) {
        kind = kinds[at]
        if (runs[kind, "nested"])
            print labels[at], summary("nested"), summary("best"), sprintf("%.0f", sums[kind, "pairs"] / runs[kind, "pairs"])
    }
}
