# From rated plays on fresh levels: what the rules found gain over the study's design, for each bot, in
# standard deviations of all the bots' ratings on that design.
function gain(player, measure,    found, design, unit) {
    unit = deviation(measure) ? deviation(measure) : 1
    found = player SUBSEP measure SUBSEP 1
    design = player SUBSEP measure SUBSEP 0
    difference = mean(found) - mean(design)
    margin = student(count(found) - 1) * sqrt(mean_variance(found) + mean_variance(design))
    return sprintf("%.2f ± %.2f", difference / unit, margin / unit) OFS (difference > margin ? "holds" : "does not hold")
}

function tally(measure) {
    add(player SUBSEP measure SUBSEP is_found, number(measure))
    if (!is_found) add(measure, number(measure))
}

{
    player = cell("player")
    is_found = cell("design") == "found"
    enlist(players, player)
    tally("pred_rating")
    if (simulated = "planted" in column) tally("planted")
    if (is_found) rules[player] = cell("rule_gaps") OFS cell("rule_gap_width") OFS cell("rule_enemies") OFS cell("rule_placement")
}

END {
    print "bot", "gaps", "width", "enemies", "placement", "gain", "verdict" (simulated ? OFS "planted gain" OFS "verdict" : "")
    for (who = 1; who <= players[0]; who++) {
        player = players[who]
        print player_label(player), rules[player], gain(player, "pred_rating") (simulated ? OFS gain(player, "planted") : "")
    }
}
