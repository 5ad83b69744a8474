# The curves as a table: a row for each set and budget, a column for each method.
table == "names" { names[cell("method")] = cell("name"); order[++name_count] = cell("method"); next }
{
    if (!(cell("set") in listed)) sets[++set_count] = listed[cell("set")] = cell("set")
    budget = number("budget")
    if (!(budget in known)) {
        for (at = ++budget_count; at > 1 && budgets[at - 1] > budget; at--) budgets[at] = budgets[at - 1]
        budgets[at] = known[budget] = budget
    }
    used[cell("method")] = 1
    distance[cell("set"), budget, cell("method")] = sprintf("%.4f ± %.4f", number("distance_mean"), number("distance_ci"))
}
END {
    line = "tasks" OFS "spent"
    for (method = 1; method <= name_count; method++)
        if (order[method] in used) line = line OFS names[order[method]]
    print line
    for (set = 1; set <= set_count; set++)
        for (at = 1; at <= budget_count; at++) {
            line = sets[set] OFS budgets[at]
            for (method = 1; method <= name_count; method++)
                if (order[method] in used) line = line OFS distance[sets[set], budgets[at], order[method]]
            print line
        }
}
