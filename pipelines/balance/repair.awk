# Whether the edits evened the sides for the affected classes, without making them unfair overall.
table ~ /sides$/ {
    win[table, cell("name")] = number("win")
    n[cell("name")] = number("n")
    overall[table] = cell("verdict")
}
table == "affected" {
    classes++
    name = overall["before.sides"] == "unfair" ? "" : cell("name")
}

END {
    before = win["before.sides", name]
    after = win["edited.sides", name]
    print "name", "value"
    print "sides_unfair", (classes > 0)
    print "side_class", name
    print "side_player", (before > 0.5 ? 1 : 2)
    print "side_before", with_interval(before > 0.5 ? before : 1 - before, n[name])
    print "side_after", with_interval(before > 0.5 ? after : 1 - after, n[name])
    print "edits_suffice", verdict(after, n[name], name == "" ? SIDE_LIMIT : LIMIT) == "fair"
    # A gain within one standard error may well be luck.
    print "edits_help", (abs(before - 0.5) - abs(after - 0.5) > sqrt(0.5 / n[name]) && (name == "" || overall["edited.sides"] != "unfair"))
}
