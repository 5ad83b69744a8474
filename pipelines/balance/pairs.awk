# The setups of the `most` worst matchups, with the favourite as player 1: only unfair ones, unless `any` is set.
file == 1 && FNR - 1 <= most && (any || cell("verdict") == "unfair") { place[cell("favourite"), cell("underdog")] = ++count }
file == 2 && (cell("p1_name"), cell("p2_name")) in place {
    at = place[cell("p1_name"), cell("p2_name")]
    setups[at] = $0 OFS at
}
END {
    print header_, "matchup"
    for (at = 1; at <= count; at++) print setups[at]
}
