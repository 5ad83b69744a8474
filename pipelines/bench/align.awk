# Prints a table in columns, for the terminal.
BEGIN { FS = "\t" }

{
    rows[NR] = $0
    for (at = 1; at <= NF; at++) if (length($at) > width[at]) width[at] = length($at)
}

END {
    for (row = 1; row <= NR; row++) {
        count = split(rows[row], cells, FS)
        for (at = 1; at < count; at++) printf "%-" width[at] + 2 "s", cells[at]
        print cells[count]
    }
}
