# From c(z) by group, and the paper's table: the two side by side.
BEGIN {
    split("all expert novice", group, " ")
    print "feature", "symbol", "all", "p", "paper", "expert", "p", "paper", "novice", "p", "paper"
}

file == 1 && cell("c") != "" {
    ours[cell("group"), cell("feature")] = sprintf("%.3f", cell("c")) OFS p_value(cell("p_objects"))
}

file == 2 {
    line = cell("feature") OFS cell("symbol")
    for (at = 1; at <= 3; at++) {
        key = group[at] SUBSEP cell("feature")
        line = line OFS (key in ours ? ours[key] : OFS) OFS sprintf("%.3f", cell(group[at]))
    }
    print line
}
