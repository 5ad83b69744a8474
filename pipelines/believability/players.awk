# From plays with features: each player's means.
BEGIN {
    names = split("won x_time x_last_life x_right x_left x_running x_run_presses x_jumps x_aimless_jumps x_coins " \
                  "x_shells_kicked x_gap_deaths x_enemy_deaths x_kills x_shell_kills", name, " ")
}

{
    enlist(players, cell("player"))
    for (at = 1; at <= names; at++) add(cell("player") SUBSEP at, number(name[at]))
}

END {
    line = "mean of"
    for (who = 1; who <= players[0]; who++) line = line OFS player_label(players[who])
    print line
    for (at = 1; at <= names; at++) {
        line = name[at]
        for (who = 1; who <= players[0]; who++) line = line OFS sprintf("%.2f", mean(players[who] SUBSEP at))
        print line
    }
}
