# The classes to repair the level for. If the sides are unfair overall, those that lean at least as far, since
# their matches show an edit's effect soonest. Otherwise the one class that finds the sides most unfair, if any.
table == "before.sides" {
    lean[cell("name")] = number("win") - 0.5
    if (cell("verdict") != "unfair") next
    if (cell("name") == "") overall = lean[""]
    else if (worst == "" || abs(lean[cell("name")]) > abs(lean[worst])) worst = cell("name")
}
table == "classes" {
    if (FNR == 2) print header_
    if (overall ? lean[cell("name")] / overall > 0.99 : cell("name") == worst) print
}
