# The tiles that differ between two levels, in words.
BEGIN {
    count = split(".=ground;:=first floor;#=wall;h=health;a=armor;d=double damage;H=health on first floor;A=armor on first floor;" \
        "D=double damage on first floor;^=stairs north;>=stairs east;v=stairs south;<=stairs west", entries, ";")
    for (at = 1; at <= count; at++) WORDS[substr(entries[at], 1, 1)] = substr(entries[at], 3)
    print "row, column", "change"
}
file == 1 { split(cell("level"), before, "/") }
file == 2 {
    split(cell("level"), after, "/")
    for (row = 1; row in after; row++)
        for (at = 1; at <= length(after[row]); at++)
            if (substr(before[row], at, 1) != substr(after[row], at, 1))
                print row ", " at, WORDS[substr(before[row], at, 1)] " becomes " WORDS[substr(after[row], at, 1)]
}
