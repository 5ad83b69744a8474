# The numbers and names in the page's sentences.
BEGIN { print "name", "value" }

table == "before.level" {
    print "level", cell("id")
    if ("rule_kill_limit" in column) kills = number("rule_kill_limit")
}
table == "plan" { for (name in column) print name, cell(name) }
table == "repair" { print }
table == "edits.table" { tiles++ }
table == "roster.table" { numbers++ }
table == "before.sides" && cell("name") == "" { print "player1", with_interval(number("win"), number("n")) }

table ~ /matchups$/ {
    when = substr(table, 1, index(table, ".") - 1)
    if (FNR == 2) {
        print when ".favourite", cell("favourite")
        print when ".underdog", cell("underdog")
        print when ".worst", with_interval(number("win"), number("n"))
        shortest[when] = number("duration")
    }
    matchups[when]++
    seconds[when] += number("duration")
    unfair[when] += cell("verdict") == "unfair"
    mistimed[when] += off_length(number("duration"))
    stopped[when] += 1 - number("finished")
    if (number("duration") < shortest[when]) shortest[when] = number("duration")
    if (number("duration") > longest[when]) longest[when] = number("duration")
}

END {
    for (when in matchups) {
        print when ".unfair", unfair[when]
        print when ".mistimed", mistimed[when]
        print when ".lengths", sprintf("%.0f–%.0f s", shortest[when], longest[when])
        print when ".stopped", (stopped[when] > 0.05 * matchups[when] ? percent(stopped[when] / matchups[when]) : "")
    }
    print "matchups", matchups["before"]
    print "duration", duration
    fitting = int(kills * duration * matchups["before"] / seconds["before"] + 0.5)
    print "kills", kills
    print "fitting_kills", (off_length(seconds["before"] / matchups["before"]) && fitting != kills ? fitting : "")
    print "tiles", tiles + 0 " tile" (tiles == 1 ? "" : "s")
    print "numbers", (numbers ? numbers " class value" (numbers == 1 ? "" : "s") : "")
    print "limit", percent(LIMIT)
    print "side_limit", percent(SIDE_LIMIT)
}
