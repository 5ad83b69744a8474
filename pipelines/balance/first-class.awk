# After both-sides.awk and the matches: makes score and win those of the setup's first class, whichever side it had.
FNR == 2 { print header_ }
number("swap") {
    $column["score"] = 1 - number("score")
    $column["win"] = 1 - number("win")
}
{ print }
END { if (NR == 1) print header_ }
