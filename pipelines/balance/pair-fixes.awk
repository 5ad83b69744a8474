# A paragraph for each matchup's own fix. Names go to the file `values`, so that the page keeps them as text.
function put(name, text) {
    print name, text > values
    return "{{" name "}}"
}

BEGIN { print "@values pairs.values.tsv" }
{ at = cell("matchup") }
file == 1 {
    for (player = 1; player <= 2; player++) {
        remember_class(at SUBSEP player, "p" player "_")
        names[at, player] = cell("p" player "_name")
    }
}
file == 2 { for (player = 1; player <= 2; player++) changes[at, player] = class_changes(at SUBSEP player, "p" player "_") }
file == 3 {
    win[at] = number("win_mean")
    seconds[at] = number("duration_mean")
    n[at] = number("n")
}

END {
    put("pair_fixes", 1 in n)
    print "@if pair_fixes\n### Or fix one matchup alone\n"
    print "The smallest change found for each of the worst, starting from the present classes. It takes no care of the other matchups.\n"
    for (at = 1; at in n; at++) {
        favourite = put("favourite" at, names[at, 1])
        printf "- **%s v %s.**", favourite, put("underdog" at, names[at, 2])
        for (player = 1; player <= 2; player++)
            if (changes[at, player] != "") printf " Change %s.", put("change" at "." player, names[at, player] "'s " changes[at, player])
        printf " Then %s wins %s, in %.0f s matches: **%s**.\n", favourite, with_interval(win[at], n[at]), seconds[at], verdict(win[at], n[at], LIMIT)
    }
    print "@end"
}
