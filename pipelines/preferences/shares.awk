# The percentage of each choice, over all answers and for each value of the column $BY.
function count(group) {
    if (!total[group]++) order[++groups] = group
    chosen[group, cell("choice")]++
}

cell("side") == "a" {
    count(SUBSEP)
    if (ENVIRON["BY"] != "") count(cell(ENVIRON["BY"]))
}

END {
    print "raters", "answers", "a", "b", "both", "neither"
    split("a b both neither", choices, " ")
    for (at = 1; at <= groups; at++) {
        group = order[at]
        row = (group == SUBSEP ? "everyone" : group == "" ? "not stated" : group) OFS total[group]
        for (choice = 1; choice <= 4; choice++) row = row OFS sprintf("%.1f", 100 * chosen[group, choices[choice]] / total[group])
        print row
    }
}
