# The matches at which each mean distance first falls to 0.03, read off the straight line between two
# budgets on log-log axes. Outside the budgets that were run there is only a bound.
table == "names" { names[cell("method")] = cell("name"); next }
number("budget") > 0 {
    key = cell("set") SUBSEP cell("method")
    budget = number("budget")
    distance = number("distance_mean")
    if (!(key in bound)) keys[++count] = key
    else if (bound[key] != "> ") next
    if (distance > 0.03) bound[key] = "> "
    else if (!(key in bound)) bound[key] = "< "
    else {
        bound[key] = ""
        budget = matches[key] * (budget / matches[key]) ^ (log(last[key] / 0.03) / log(last[key] / distance))
    }
    matches[key] = budget
    last[key] = distance
}

function ratio(ours, peer) {
    if (ours == peer || !(peer in bound)) return ""
    if (bound[ours] == bound[peer] && bound[ours] != "") return "unknown"
    return sprintf("%s%.1f×", bound[peer] != "" ? bound[peer] : bound[ours] == "< " ? "> " : bound[ours] == "> " ? "< " : "",
                   matches[peer] / matches[ours])
}

END {
    print "tasks", "method", "matches to reach 0.03", "CMA-ES needs"
    for (at = 1; at <= count; at++) {
        split(key = keys[at], part, SUBSEP)
        print part[1], names[part[2]], sprintf("%s%.0f", bound[key], matches[key]), ratio(key, part[1] SUBSEP "cma")
    }
}
