# A race's result: each side's median rate, and the median and range of the rounds' ratios. Reads
# races.tsv, which names each task and the ratio that it aims at with each set of kernels, then the rounds.
file == 1 {
    for (name in column) about[cell("task"), name] = cell(name)
    next
}

{
    race = cell("task") SUBSEP cell("kernels")
    if (cell("side") == "ours" && !(race in rounds)) order[++races] = race
    if (cell("side") == "ours") rounds[race]++
    rate[race, cell("side"), cell("round")] = number("per_second")
}

# Leaves the values sorted.
function median(values, count,    i, j, held) {
    for (i = 2; i <= count; i++)
        for (j = i; j > 1 && values[j - 1] > values[j]; j--) {
            held = values[j]; values[j] = values[j - 1]; values[j - 1] = held
        }
    return (values[int((count + 1) / 2)] + values[int(count / 2) + 1]) / 2
}

function shown(x) {
    return sprintf(x >= 100 ? "%.0f" : "%.3g", x)
}

END {
    split(sides == "" ? "ours,peer" : sides, side, ",")
    print "work", "kernels", "unit", side[1], side[2], "ratio", "range", "aim", "verdict"
    for (at = 1; at <= races; at++) {
        split(race = order[at], key, SUBSEP)
        count = rounds[race]
        for (round = 1; round <= count; round++) {
            ours[round] = rate[race, "ours", round]
            peer[round] = rate[race, "peer", round]
            ratios[round] = ours[round] / peer[round]
        }
        ratio = median(ratios, count)
        aim = about[key[1], key[2]]
        print about[key[1], "work"], key[2], about[key[1], "unit"], shown(median(ours, count)), shown(median(peer, count)),
            shown(ratio), shown(ratios[1]) " to " shown(ratios[count]), aim, (aim == "" ? "" : ratio >= aim + 0 ? "met" : "missed")
    }
}
