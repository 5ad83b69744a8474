# The summary as the report shows it. An effect is one whose interval leaves out zero.
BEGIN { print "variant", "R² score", "R² duration", "effect on score", "effect on duration", "mean duration (s)", "timeouts" }

function spread(name, format, scale) {
    return sprintf(format, scale * number(name "_mean")) (number("n") > 1 ? sprintf(" ± " format, scale * number(name "_ci")) : "")
}

function effect(name) {
    if (cell("variant") == "baseline") return ""
    if (number("n") < 2) return "needs more seeds"
    if (abs(number(name "_mean")) <= number(name "_ci")) return "none shown"
    return sprintf("%+.3f", number(name "_mean"))
}

{
    print cell("variant"), spread("score_r2", "%.3f", 1), spread("duration_r2", "%.3f", 1), effect("score_change"),
        effect("duration_change"), spread("duration", "%.0f", 1), sprintf("%.0f%%", 100 * number("timeouts_mean"))
}
