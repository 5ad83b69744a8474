# From each seed's c(z) by group, and last the raters' groups: was each planted effect found?
FILENAME != ARGV[ARGC - 1] {
    key = cell("group") SUBSEP cell("feature")
    if (cell("c") == "") next
    add(key, number("c"))
    p[key] = cell("p_objects")
    if (number("p_objects") < 0.05) found[key, number("c") > 0]++
    next
}

FNR == 2 {
    print "raters", "feature", "planted weight", "c(z)", (file > 2 ? "studies that found it" : "p"), "verdict"
}

{
    terms = split(cell("utility"), term, /[ ,;]+/)
    for (at = 1; at <= terms; at++) {
        if (split(term[at], part, "=") != 2) continue
        key = cell("group") SUBSEP (part[1] ~ /^x_/ ? "" : "x_") part[1]
        hits = found[key, part[2] > 0] + 0
        if (!count(key)) print cell("group"), part[1], part[2], "", "", "not tested by c(z)"
        else print cell("group"), part[1], part[2], sprintf("%.3f", mean(key)),
                   (file > 2 ? hits " of " count(key) : p_value(p[key])),
                   (2 * hits > count(key) ? "recovered" : "not recovered")
    }
}
