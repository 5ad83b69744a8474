# The verified searches as the report shows them.
BEGIN { print "features", "level", "duration (s)", "score", "matches spent", "reached" }

{
    print cell("variant"), cell("id"), sprintf("%.0f ± %.0f", number("sim_duration"), number("sim_duration_ci")),
        sprintf("%.2f ± %.2f", number("sim_score"), number("sim_score_ci")), cell("evaluations"), number("reached") ? "yes" : "no"
}
