# Section 5.4, level by level, for the classes that the CNN evolved.
cell("model") == "cnn" {
    at = number("position")
    id[at] = cell("id")
    cramped[at] = number("cramped")
    played[at, cell("length")] = sprintf("%.0f ± %.0f", number("duration"), number("duration_ci"))
    durations[at] += number("in_predicted_duration")
    scores[at] += number("in_predicted_score")
    distance[at] += number("fresh_distance") / 3
}

END {
    print "level", "cramped", "short (s)", "medium (s)", "long (s)", "durations predicted", "scores predicted", "fresh distance"
    for (at = 1; at in id; at++)
        print id[at], sprintf("%.0f%%", 100 * cramped[at]), played[at, "short"], played[at, "medium"], played[at, "long"],
            durations[at] " of 3", scores[at] " of 3", sprintf("%.3f", distance[at])
}
