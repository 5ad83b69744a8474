# From the study's design and the rules that the search found: `repeats` fresh levels for each row of the
# design, and as many in all for the rules found. Their ids are new, and so are their levels and luck.
function ask(design, times) {
    while (times-- > 0)
        print "fresh-" ++levels, design, cell("rule_gaps"), cell("rule_gap_width"), cell("rule_enemies"), cell("rule_placement")
}

BEGIN { print "id", "design", "rule_gaps", "rule_gap_width", "rule_enemies", "rule_placement" }
file == 1 { ask(cell("id"), repeats) }
file == 2 && FNR == 2 { ask("found", levels) }
