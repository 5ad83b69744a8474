# From rank records: what became of each showing of a player's play, by group of raters.
{
    choice = cell("choice")
    outcome = choice == "both" || choice == "neither" ? choice : number("rating") ? "chosen" : "other"
    player = cell("object_player")
    enlist(players, player)
    shown[player, "all"]++
    got[player, "all", outcome]++
    if (cell("group") != "all") {
        shown[player, cell("group")]++
        got[player, cell("group"), outcome]++
    }
}

END {
    # The bots in their usual order, then people as they came.
    bots = split("astar rules skilled novice", bot, " ")
    for (at = 1; at <= bots; at++) if ((bot[at], "all") in shown) enlist(order, bot[at])
    for (at = 1; at <= players[0]; at++) enlist(order, players[at])
    split("all expert novice", group, " ")
    split("chosen both neither other", outcomes, " ")
    print "player", "group", "place", "n", "chosen", "both", "neither", "other"
    for (who = 1; who <= order[0]; who++) {
        place += 0.6
        for (at = 1; at <= 3; at++) {
            if (!(n = shown[order[who], group[at]])) continue
            line = player_label(order[who]) OFS group[at] OFS (++place - 0.6) OFS n
            for (which = 1; which <= 4; which++) line = line OFS got[order[who], group[at], outcomes[which]] / n
            print line
        }
    }
}
