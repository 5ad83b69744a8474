# Each setup as it is and with the classes changing sides, named by their parts in the matchup.
{
    if (FNR == 2) print header_, "p1_name", "p2_name", "rep"
    print $0, "favourite", "underdog", 1
    for (name in column) {
        if (name !~ /^p1_/) continue
        first = $column[name]
        $column[name] = $column["p2_" substr(name, 4)]
        $column["p2_" substr(name, 4)] = first
    }
    print $0, "underdog", "favourite", 2
}
END { if (NR == 1) print header_, "p1_name", "p2_name", "rep" }
