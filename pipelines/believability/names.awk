# What the believability tables share.

function player_label(player) {
    return player == "skilled" || player == "novice" ? player " (simulated)" : player
}

function percent(share) {
    return share == "" ? "" : sprintf("%.1f%%", 100 * share)
}

function p_value(p) {
    return p == "" ? "" : p < 0.001 ? "<0.001" : sprintf("%.3f", p)
}

# Appends a name to list[1..list[0]], unless it is there.
function enlist(list, name,    at) {
    for (at = 1; at <= list[0]; at++) if (list[at] == name) return
    list[++list[0]] = name
}

# Running sums under a key, for mean() and interval().
function add(key, value) {
    count_[key]++
    sum_[key] += value
    squares_[key] += value * value
}

function count(key) {
    return count_[key] + 0
}

function mean(key) {
    return count(key) ? sum_[key] / count(key) : ""
}

function mean_variance(key,    spread) {
    spread = squares_[key] - sum_[key] * mean(key)
    return spread > 0 ? spread / (count(key) - 1) / count(key) : 0
}

function deviation(key) {
    return sqrt(mean_variance(key) * count(key))
}

# The 97.5th percentile of Student's t; past the table, within 0.01.
function student(freedom,    known) {
    split("12.706 4.303 3.182 2.776 2.571 2.447 2.365 2.306 2.262", known, " ")
    return freedom in known ? known[freedom] : 1.96 + 2.4 / freedom + 3 / freedom ^ 2
}

# Half the width of the mean's 95% interval.
function interval(key) {
    return student(count(key) - 1) * sqrt(mean_variance(key))
}
