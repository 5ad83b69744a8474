# The share of the evolved classes that is nearest to each known class (figures 6 and 7).
BEGIN {
    kinds = split("sniper soldier scout pyro heavy undefined", kind, " ")
    split("short medium long", lengths, " ")
    split("p1 p2 both", players, " ")
}

{
    if (!(cell("model") in seen)) models[seen[cell("model")] = ++model_count] = cell("model")
    for (p = 1; p <= 2; p++) {
        tally(players[p], cell(players[p] "_tf2"))
        tally("both", cell(players[p] "_tf2"))
    }
}

function tally(player, name) {
    total[cell("model"), player, cell("length")]++
    count[cell("model"), player, cell("length"), name]++
}

END {
    line = "model" OFS "player" OFS "length"
    for (k = 1; k <= kinds; k++) line = line OFS kind[k]
    print line
    for (m = 1; m <= model_count; m++)
        for (p = 1; p <= 3; p++)
            for (l = 1; l <= 3; l++) {
                line = models[m] OFS players[p] OFS lengths[l]
                group = models[m] SUBSEP players[p] SUBSEP lengths[l]
                for (k = 1; k <= kinds; k++) line = line OFS count[group, kind[k]] / total[group]
                print line
            }
}
