# Each setup as it is, and then with the classes changing sides and `swap` 1.
{
    if (FNR == 2) print header_
    print
    for (name in column) {
        if (name !~ /^p1_/) continue
        first = $column[name]
        $column[name] = $column["p2_" substr(name, 4)]
        $column["p2_" substr(name, 4)] = first
    }
    $column["swap"] = 1
    print
}
END { if (NR == 1) print header_ }
