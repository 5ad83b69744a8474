# Names every number in the tables by its table, row and column: accuracy.cnn.unseen.score.r2.
BEGIN {
    KEY = "^(model|set|target|length|origin|player|outcome|parameter)$"
    print "name", "value"
}

FNR == 2 { for (name in column) names[column[name]] = name }

{
    row = table
    for (at = 1; at <= NF; at++) if (names[at] ~ KEY) row = row "." $at
    for (at = 1; at <= NF; at++) {
        name = names[at]
        if (name ~ KEY || $at == "") continue
        if (sub(/_mean$/, "", name) && name ~ /^in_/) print row "." name "_count", int($at * number("n") + 0.5)
        print row "." name, $at
    }
}
