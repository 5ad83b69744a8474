# The roster to repair the level for: everyone if the sides are unfair overall, else the class that suffers most, if any.
table == "before.sides" && cell("verdict") == "unfair" {
    if (cell("name") == "") everyone = 1
    else if (abs(number("win") - 0.5) > most) {
        most = abs(number("win") - 0.5)
        worst = cell("name")
    }
}
table == "classes" {
    if (FNR == 2) print header_
    if (everyone || cell("name") == worst) print
}
