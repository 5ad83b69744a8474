# One run's row, from its errors (duration, then score) and the means of its test matches.
file == 1 { r2[++rows] = cell("r2") }

file == 2 {
    print "variant", "seed", "duration_r2", "score_r2", "duration", "timeouts"
    print variant, seed, r2[1], r2[2], cell("duration_mean"), 1 - number("finished_mean")
}
