# How often player 1 wins when a class meets itself. The last row, with no name, pools the classes.
BEGIN { print "name", "n", "win", "verdict" }

cell("p1_name") == cell("p2_name") {
    print cell("p1_name"), cell("n"), cell("win_mean"), verdict(number("win_mean"), number("n"), LIMIT)
    n += number("n")
    wins += number("n") * number("win_mean")
}

END { print "", n, wins / n, verdict(wins / n, n, SIDE_LIMIT) }
