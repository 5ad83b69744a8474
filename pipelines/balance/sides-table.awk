BEGIN { print "against itself", "player 1 wins", "verdict" }
{ print cell("name") == "" ? "all classes" : cell("name"), with_interval(number("win"), number("n")), cell("verdict") }
