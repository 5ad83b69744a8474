BEGIN { print "matchup", "verdict", "first wins", "length" }
{ print cell("favourite") " v " cell("underdog"), cell("verdict"), with_interval(number("win"), number("n")), sprintf("%.0f s", number("duration")) }
