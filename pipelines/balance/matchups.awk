# Each two classes with both sides pooled, the most lopsided first.
cell("p1_name") != cell("p2_name") {
    first = cell("p1_name")
    second = cell("p2_name")
    win[first, second] = number("win_mean")
    seconds[first, second] = number("duration_mean")
    finished[first, second] = number("finished_mean")
    if (!((second, first) in win)) next

    rate = (win[first, second] + 1 - win[second, first]) / 2
    names = rate > 0.5 ? first OFS second : second OFS first
    if (rate < 0.5) rate = 1 - rate
    for (at = ++count; at > 1 && rates[at - 1] < rate; at--) {
        rates[at] = rates[at - 1]
        lines[at] = lines[at - 1]
    }
    rates[at] = rate
    lines[at] = names OFS 2 * number("n") OFS rate OFS (seconds[first, second] + seconds[second, first]) / 2 OFS \
        (finished[first, second] + finished[second, first]) / 2 OFS verdict(rate, 2 * number("n"), LIMIT)
}

END {
    print "favourite", "underdog", "n", "win", "duration", "finished", "verdict"
    for (at = 1; at <= count; at++) print lines[at]
}
