# From rank records, selection curves and the raters left out: the numbers in the report's sentences.
table == "ranks" {
    if (!seen[cell("id")]++) plays++
    if (!levels_seen[cell("object_id")]++) levels++
    if (cell("object_player") ~ /^(skilled|novice)$/) simulated_people = 1
    if (queries[cell("query")]++) next
    answers++
    if (cell("choice") ~ /^[ab]$/) {
        clear++
        by_group[cell("group")]++
    }
}

table == "curves" && cell("curve") ~ /^(forced|free)$/ {
    key = cell("group") "_" cell("curve")
    if (cell("step") == "nested") print key "_nested", percent(cell("accuracy"))
    else if (number("best")) {
        features = cell("features")
        gsub(/,/, ", ", features)
        print key, percent(cell("accuracy"))
        print key "_features", features
    }
}

table == "excluded" { excluded++ }

END {
    print "plays", plays
    print "levels", levels
    print "answers", answers
    print "clear", clear
    print "clear_expert", by_group["expert"] + 0
    print "clear_novice", by_group["novice"] + 0
    print "excluded", excluded + 0
    print "simulated_people", simulated_people + 0
}
