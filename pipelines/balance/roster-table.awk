BEGIN { print "class", "value", "from", "to" }
file == 1 { remember_class(cell("name"), "") }
file == 2 {
    for (at = 1; at in PARAMETERS; at++)
        if (cell(PARAMETERS[at]) != was[cell("name"), at]) print cell("name"), PARAMETERS[at], was[cell("name"), at], cell(PARAMETERS[at])
}
