# From c(z) by player, and the paper's table for its order: a column for each player.
BEGIN {
    paper["x_gap_width"] = paper["x_gap_deaths"] = "A*, H1"
    paper["x_shell_kills"] = "H1, H2"
    paper["x_run_presses"] = paper["x_left"] = paper["x_enemy_deaths"] = "H1"
}

file == 1 {
    enlist(players, cell("object_player"))
    if (cell("c") != "")
        ours[cell("object_player"), cell("feature")] = sprintf("%.2f (%d)%s", cell("c"), cell("n"),
                                                               cell("p_objects") != "" && number("p_objects") < 0.05 ? " *" : "")
}

file == 2 {
    if (FNR == 2) {
        line = "feature"
        for (who = 1; who <= players[0]; who++) line = line OFS player_label(players[who])
        print line, "paper: p < 0.05 for"
    }
    line = cell("feature")
    for (who = 1; who <= players[0]; who++) line = line OFS ours[players[who], cell("feature")]
    print line, paper[cell("feature")]
}
