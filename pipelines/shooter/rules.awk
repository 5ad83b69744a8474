# The first record's rules, as options for reccat.
FNR == 2 { for (name in column) if (name ~ /^rule_/) print "--add " name "=" cell(name) | "sort" }
