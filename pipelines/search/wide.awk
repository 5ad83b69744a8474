# The curves as a table: a row for each set and method, a column for each budget.
table == "names" { names[cell("method")] = cell("name"); next }
{
    if (!(cell("set") in methods)) sets[++set_count] = cell("set")
    row = cell("set") OFS names[cell("method")]
    if (!(row in listed)) rows[cell("set"), ++methods[cell("set")]] = listed[row] = row
    budget = number("budget")
    if (!(budget in known)) {
        for (at = ++budget_count; at > 1 && budgets[at - 1] > budget; at--) budgets[at] = budgets[at - 1]
        budgets[at] = known[budget] = budget
    }
    distance[row, budget] = sprintf("%.4f ± %.4f", number("distance_mean"), number("distance_ci"))
}
END {
    line = "tasks" OFS "method"
    for (at = 1; at <= budget_count; at++) line = line OFS budgets[at]
    print line
    for (set = 1; set <= set_count; set++)
        for (method = 1; method <= methods[sets[set]]; method++) {
            line = row = rows[sets[set], method]
            for (at = 1; at <= budget_count; at++) line = line OFS distance[row, budgets[at]]
            print line
        }
}
