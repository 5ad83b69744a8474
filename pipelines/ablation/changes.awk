# Adds each run's difference from the baseline of the same seed, which comes first. The two share their
# levels and classes, so a difference is steadier than either figure.
BEGIN { print "variant", "seed", "duration_r2", "score_r2", "duration", "timeouts", "duration_change", "score_change" }

cell("variant") == "baseline" {
    duration[cell("seed")] = number("duration_r2")
    score[cell("seed")] = number("score_r2")
}

{ print $0, number("duration_r2") - duration[cell("seed")], number("score_r2") - score[cell("seed")] }
