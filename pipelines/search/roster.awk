# For each pool: its most lopsided ordered pairing, and the classes still nearest to their originals.
{
    pool = number("pool")
    if (abs(number("score_mean") - 0.5) >= abs(miss[pool])) {
        miss[pool] = number("score_mean") - 0.5
        worst[pool] = sprintf("%s v %s\t%.3f ± %.3f", cell("p1_name"), cell("p2_name"), number("score_mean"), number("score_ci"))
    }
    if (!seen[pool, cell("p1_name")]++) {
        classes[pool]++
        recognised[pool] += cell("p1_name") == cell("p1_tf2")
    }
}
END {
    print "pool", "worst pairing", "score", "within 0.5 ± 0.08", "nearest to their originals"
    for (pool = 1; pool in miss; pool++)
        print pool, worst[pool], abs(miss[pool]) <= 0.08 ? "yes" : "no", recognised[pool] " of " classes[pool]
}
