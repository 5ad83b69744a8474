# The matchup chart as SVG: how often the class of each row beats that of each column.
function label(name) {
    if (length(name) > 12 && name ~ /^[ -~]*$/) name = substr(name, 1, 11) "…"
    gsub(/&/, "\\&amp;", name)
    gsub(/</, "\\&lt;", name)
    return name
}

function square(row, at,    rate, unfair, x, y) {
    rate = win[names[row], names[at]]
    unfair = lopsided[names[row], names[at]]
    x = LEFT + (at - 1) * CELL
    y = TOP + (row - 1) * CELL
    printf "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" rx=\"4\" fill=\"%s\" fill-opacity=\"%.2f\"/>\n", x + 1, y + 1, CELL - 2, CELL - 2,
        !unfair ? "#eaeef2" : (rate > 0.5 ? "#56b4e9" : "#e69f00"), unfair ? 0.2 + 1.6 * abs(rate - 0.5) : 1
    printf "<text x=\"%d\" y=\"%d\" text-anchor=\"middle\">%s</text>\n", x + CELL / 2, y + CELL / 2 + 5, percent(rate)
}

table == "classes" { names[++count] = cell("name"); next }
{
    win[cell("favourite"), cell("underdog")] = number("win")
    win[cell("underdog"), cell("favourite")] = 1 - number("win")
    lopsided[cell("favourite"), cell("underdog")] = lopsided[cell("underdog"), cell("favourite")] = cell("verdict") == "unfair"
}

END {
    CELL = 52
    LEFT = 100
    TOP = 70
    printf "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %d\" font-family=\"sans-serif\" font-size=\"14\" fill=\"#22272e\">\n",
        LEFT + CELL * (count > 5 ? count : 5) + 40, TOP + CELL * count
    for (row = 1; row <= count; row++) {
        printf "<text x=\"%d\" y=\"%d\" text-anchor=\"end\">%s</text>\n", LEFT - 8, TOP + (row - 0.5) * CELL + 5, label(names[row])
        printf "<text transform=\"translate(%d %d) rotate(-35)\">%s</text>\n", LEFT + (row - 0.7) * CELL, TOP - 6, label(names[row])
        for (at = 1; at <= count; at++) if (at != row) square(row, at)
    }
    print "</svg>"
}
