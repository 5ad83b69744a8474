# How many matches each stage gets. A match's cost grows nearly as the level's area, so larger levels and
# rosters get fewer, and wider intervals. The clock is long enough for nearly every match to end.
function at_least(least, count) {
    return int(count > least ? count : least)
}

table == "given" {
    if (FNR > 2) fail("LEVEL holds several levels; give one")
    height = split(cell("level"), rows, "/")
    width = length(rows[1])
}
table == "classes" { classes++ }

END {
    if (classes < 2 || classes > 16) fail("ROSTER needs 2 to 16 classes, and has " classes + 0)
    if (width * height > 400) matches *= (400 / (width * height)) ^ 0.75
    print "width", "height", "classes", "time_limit", "matches", "traces", "level_budget", "pair_budget", "roster_budget"
    print width, height, classes, at_least(at_least(1800, 3 * duration), width * height),
        at_least(20, classes > 5 ? matches * 25 / classes ^ 2 : matches), at_least(2, matches / 10),
        at_least(0, 40 * matches), at_least(40, 1.5 * matches), at_least(40 * classes * (classes - 1), 150 * matches)
}
