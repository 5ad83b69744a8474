# How often what the search said of its answer held on the judge's matches.
BEGIN { print "tasks", "method", "budget", "duration covered", "score covered", "says reached", "is within 0.03" }

function percent(name) {
    return sprintf("%.0f%%", 100 * number(name "_mean"))
}

table == "names" { names[cell("method")] = cell("name"); next }
{ print cell("set"), names[cell("method")], cell("budget"), percent("covers_duration"), percent("covers_score"), percent("reached"), percent("within") }
