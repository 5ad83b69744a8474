# The best R² that any model can reach on single matches: one minus the share of the variance that
# remains between repeats of one setup. Reads each setup's mean and sd.
BEGIN { split("duration score", targets, " ") }

{
    n = number("n")
    matches += n
    if (n > 1) repeated += n
    for (t in targets) {
        mean = number(targets[t] "_mean")
        variance = n > 1 ? number(targets[t] "_sd") ^ 2 : 0
        sum[t] += n * mean
        squares[t] += n * mean ^ 2 + (n - 1) * variance
        noise[t] += n * variance
    }
}

END {
    if (!repeated) fail("the noise ceiling needs setups that finished more than once")
    print "model", "set", "target", "mae", "r2", "n"
    for (t = 1; t in targets; t++)
        print "ceiling", set, targets[t], "", 1 - noise[t] / repeated / (squares[t] / matches - (sum[t] / matches) ^ 2), matches
}
