# For each of `budgets`, the setting that was best at the nearest budget tuned for.
FNR == 2 { count = split(budgets, wanted, " ") }
{
    for (at = 1; at <= count; at++) {
        gap = abs(log(number("budget") / wanted[at]))
        if (at in least && gap >= least[at]) continue
        least[at] = gap
        setting[at] = cell("method") OFS cell("repeats") OFS cell("population") OFS cell("sigma") OFS \
            cell("noise_handler") OFS cell("multivariate") OFS cell("answer")
    }
}
END {
    if (!(1 in setting)) fail("TUNED has no setting for this problem and method; search/tune makes them")
    print "method", "repeats", "population", "sigma", "noise_handler", "multivariate", "answer", "budget"
    for (at = 1; at <= count; at++) print setting[at], wanted[at]
}
