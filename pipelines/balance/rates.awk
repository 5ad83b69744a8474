# What the page's scripts share: win rates, their intervals and verdicts, and changes in words.
BEGIN {
    # A rate beyond these is unfair: for a matchup or one class's side, and for the sides over all classes.
    LIMIT = 0.6
    SIDE_LIMIT = 0.55
    split("hp speed damage accuracy rof clip bullets range", PARAMETERS, " ")
}

# An end of Wilson's 95% interval; sign is -1 or 1.
function bound(rate, n, sign) {
    return (rate + 1.92 / n + sign * 1.96 * sqrt(rate * (1 - rate) / n + 0.96 / n ^ 2)) / (1 + 3.84 / n)
}

function verdict(rate, n, limit) {
    if (rate < 0.5) rate = 1 - rate
    return rate <= limit ? "fair" : bound(rate, n, -1) > 0.5 ? "unfair" : "unclear"
}

function percent(rate) {
    return sprintf("%.0f%%", 100 * rate)
}

# The interval is rounded outwards.
function with_interval(rate, n) {
    return sprintf("%s (%d–%d)", percent(rate), int(100 * bound(rate, n, -1)), 100 - int(100 - 100 * bound(rate, n, 1)))
}

function off_length(seconds) {
    return duration != "" && abs(seconds - duration) > 0.1 * duration
}

function remember_class(key, prefix,    at) {
    for (at = 1; at in PARAMETERS; at++) was[key, at] = cell(prefix PARAMETERS[at])
}

# How this record's class differs from the one remembered under the key.
function class_changes(key, prefix,    at, now, text) {
    for (at = 1; at in PARAMETERS; at++)
        if ((now = cell(prefix PARAMETERS[at])) != was[key, at])
            text = text (text == "" ? "" : ", ") PARAMETERS[at] " " was[key, at] " → " now
    return text
}
