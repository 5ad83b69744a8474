# The figures that the report's text quotes, and the marks that its plots draw, as name and value.
BEGIN { LEVEL = 0.05; ENOUGH_POWER = 80 }

function fixed(name, places) {
    return cell(name) == "" ? "" : sprintf("%." places "f", cell(name))
}

table == "plan" { print; plan[cell("name")] = cell("value") }

table == "agreement" {
    print "split_half", fixed("split_half", 2)
    print "alpha", fixed("alpha", 2)
    print "alpha_pairs", cell("alpha_pairs")
    if (cell("a_share") != "") {
        print "a_share", sprintf("%.1f", 100 * cell("a_share"))
        print "a_p", sprintf("%.2g", cell("a_p"))
        print "a_verdict", (number("a_p") <= LEVEL ? "more uneven than luck explains" : "within luck")
    }
}

table == "ranking" && ++size[cell("component")] > largest { largest++ }
table == "ranking" && number("component") > components { components = number("component") }

table == "correlations" && cell("c") != "" {
    by_pairs += number("p") <= LEVEL
    by_objects += number("p_objects") <= LEVEL
    adjusted += number("q_objects") <= LEVEL
    tested++
}

table == "accuracy" {
    name = cell("tested on")
    gsub(/[ ,]+/, "_", name)
    nested[name] = cell("nested") + 0
    best[name] = cell("best step") + 0
    print name "_nested", sprintf("%.1f", nested[name])
    print name "_best", sprintf("%.1f", best[name])
    variance = nested[name] * (100 - nested[name]) / cell("pairs tested")
    # The luck of which objects were drawn: two unrelated orders of n agree on a share with variance 1 / 9n.
    if (name == "new_objects" || plan["one_query"]) variance += 100 * 100 / (9 * plan["objects"])
    margin = 1.96 * sqrt(variance)
    print name "_margin", sprintf("%.1f", margin)
    print name "_beats_chance", (nested[name] - margin > 50)
}

table ~ /^(selection|forward)/ && number("best") {
    features = cell("features")
    gsub(/,/, ", ", features)
    print (table ~ /^forward/ ? "forward" : "best") "_features", features
    if (table ~ /^forward/) forward = 1
    else print "best_count", cell("count")
}

table == "learners" && cell("learner") ~ /random/ { random = cell("accuracy") }
table == "learners" && cell("learner") ~ /PLT/ { print "plt_flat", (number("tied") > 50) }

table == "power" {
    if (!("moderate" in needed) && number("moderate") >= ENOUGH_POWER) needed["moderate"] = cell("answers")
    if (!("strong" in needed) && number("strong") >= ENOUGH_POWER) needed["strong"] = cell("answers")
    most = cell("answers")
}

table == "checks" && FNR == 2 { print "checks", 1 }

END {
    print "stamp", (plan["simulated"] ? "simulated raters" : " ")
    print "by_raters", (plan["raters"] ? " from " plan["raters"] " raters" : "")
    print "components", components
    print "several_components", (components > 1)
    print "largest", largest
    print "rankable", (largest > 2)
    print "tested", tested + 0
    print "by_pairs", by_pairs + 0
    print "by_objects", by_objects + 0
    print "adjusted", adjusted + 0
    print "optimism", sprintf("%.1f", best["coin_flips"] - nested["coin_flips"])
    print "selection_marks", nested["new_answers"] + 0 " " nested["new_objects"] + 0 " " random + 0 " " forward + 0
    print "power_marks", plan["queries"]
    print "need_strong", ("strong" in needed ? "about " needed["strong"] : "more than " most)
    print "need_moderate", ("moderate" in needed ? "about " needed["moderate"] : "more than " most)
}
