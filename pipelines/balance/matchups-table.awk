BEGIN { print "matchup", "first wins", "length", "verdict" }
{ print cell("favourite") " v " cell("underdog"), with_interval(number("win"), number("n")), sprintf("%.0f s", number("duration")), cell("verdict") }
