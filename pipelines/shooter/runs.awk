# One row for each search: what was asked, predicted and played, and the distances between them
# (the paper's equation 1, with durations in units of 450 s). Reads the summaries of the ten matches,
# of the fresh ones and of those with a longer clock (uncut), then the designs.
BEGIN { OFMT = CONVFMT = "%.8g" }

function put(name, value) {
    names = names (names == "" ? "" : OFS) name
    values = values (name == "model" ? "" : OFS) value
}

function put_distances(name, duration_error, score_error) {
    put(name "_duration", abs(duration_error) / 450)
    put(name "_score", abs(score_error))
    put(name "_distance", sqrt((duration_error / 450) ^ 2 + score_error ^ 2))
}

function put_comparison(name, prefix,    duration_error, score_error) {
    duration_error = ten[run, "duration_mean"] - number(prefix "duration")
    score_error = ten[run, "score_mean"] - number(prefix "score")
    put_distances(name, duration_error, score_error)
    put("in_" name "_duration", abs(duration_error) <= ten[run, "duration_ci"])
    put("in_" name "_score", abs(score_error) <= ten[run, "score_ci"])
}

function put_fresh(name, played) {
    put(name "_seconds", played[run, "duration_mean"])
    put(name "_timeouts", 1 - played[run, "finished_mean"])
    put_distances(name, played[run, "duration_mean"] - number("target_duration"), played[run, "score_mean"] - number("target_score"))
}

function copy(list,    count, at, name) {
    count = split(list, name, " ")
    for (at = 1; at <= count; at++) put(name[at], cell(name[at]))
}

{ run = cell("model") SUBSEP cell("label") SUBSEP cell("length") }
table ~ /\.ten$/ { for (name in column) ten[run, name] = number(name); next }
table ~ /\.fresh$/ { for (name in column) fresh[run, name] = number(name); next }
table ~ /\.uncut$/ { for (name in column) uncut[run, name] = number(name); next }

{
    names = values = ""
    copy("model id label position origin cramped length target_duration pred_duration pred_score")
    put("duration", ten[run, "duration_mean"])
    put("duration_ci", ten[run, "duration_ci"])
    put("score", ten[run, "score_mean"])
    put("score_ci", ten[run, "score_ci"])
    put("timeouts", 1 - ten[run, "finished_mean"])
    put_comparison("asked", "target_")
    put_comparison("predicted", "pred_")
    put_fresh("fresh", fresh)
    put_fresh("uncut", uncut)
    put("unlike_rivals", cell("p1_tf2") != cell("p2_tf2"))
    copy("p1_tf2 p2_tf2 " parameters)
    if (!rows++) print names
    print values
}
