# Judges the paper's findings from one seed's measures and runs. tables/findings.tsv words each test.
BEGIN {
    split("hp speed damage accuracy rof clip bullets range", parameters, " ")
    print "name", "value"
}

table == "measures" { measure[cell("name")] = number("value") }

table == "runs" && cell("model") == "cnn" {
    levels[cell("label")]
    played[cell("label"), cell("length")] = number("duration")
    played_ci[cell("label"), cell("length")] = number("duration_ci")
    if (cell("length") == "short" && number("duration") > slowest_short) slowest_short = number("duration")
}

function m(name) {
    if (!(name in measure)) fail("there is no measure " name)
    return measure[name]
}

function judge(finding, holds) {
    print "holds." finding, holds ? 1 : 0
    findings++
    held += holds ? 1 : 0
}

function r2(model, target) { return m("accuracy." model ".validation." target ".r2") }
function cnn(span, name) { return m("groups.cnn." span ".both." name) }
function significant(row) { return ((row ".p") in measure) && m(row ".p") < 0.05 }
function apart(a, a_ci, b, b_ci) { return abs(a - b) > a_ci + b_ci }
function spans_apart(level, a, b) { return apart(played[level, a], played_ci[level, a], played[level, b], played_ci[level, b]) }

function means_apart(a, b) {
    return apart(m(a), m(a "_ci"), m(b), m(b "_ci"))
}

# Whether both players' parameter correlates with the outcome, at least this strongly.
function follows(outcome, parameter, least,    player, row) {
    for (player = 1; player <= 2; player++) {
        row = "correlations." outcome ".p" player "_" parameter
        if (!significant(row) || abs(m(row ".r")) < least) return 0
    }
    return 1
}

# Whether both players' parameter moves this way (1 or -1) with the duration asked for.
function trends(parameter, sign,    player, row) {
    for (player = 1; player <= 2; player++) {
        row = "trends.target_duration.p" player "_" parameter
        if (!significant(row) || m(row ".r") * sign < 0) return 0
    }
    return 1
}

function judge_models(    models, at, easier, best) {
    judge("bell", m("corpus.duration_skew") > 0.3 && abs(m("corpus.duration") - 323) < 50)
    judge("uniform", m("corpus.score_sd") > 0.22)
    easier = best = 1
    for (at = split("cnn mlp perceptron linear", models, " "); at > 0; at--) {
        if (r2(models[at], "score") <= r2(models[at], "duration")) easier = 0
        if (r2(models[at], "score") > r2("cnn", "score") || r2(models[at], "duration") > r2("cnn", "duration")) best = 0
    }
    judge("score_easier", easier)
    judge("cnn_best", best)
    judge("mlp_close", abs(r2("cnn", "score") - r2("mlp", "score")) < 0.05 && abs(r2("cnn", "duration") - r2("mlp", "duration")) < 0.05)
    judge("linear_good", r2("linear", "score") > 0.75)
    judge("score_follows", follows("score", "accuracy", 0.1) && follows("score", "damage", 0.1) && follows("score", "hp", 0.1))
    judge("duration_follows", follows("duration", "accuracy", 0.1))
}

function judge_truth(    level, count, short_apart, long_apart, hit) {
    for (level in levels) {
        count++
        short_apart += spans_apart(level, "short", "medium")
        long_apart += spans_apart(level, "long", "short") && spans_apart(level, "long", "medium")
    }
    print "levels.count", count "\nlevels.short_apart", short_apart "\nlevels.long_apart", long_apart
    hit = "in_predicted_duration"
    judge("score_predicted", cnn("all", "in_predicted_score") > cnn("all", hit))
    judge("designed_harder", m("groups.cnn.all.designed." hit) < m("groups.cnn.all.generated." hit))
    judge("accuracy_drops", cnn("short", hit) > cnn("medium", hit) && cnn("medium", hit) > cnn("long", hit))
    judge("short_like_medium", !means_apart("groups.cnn.short.both.duration", "groups.cnn.medium.both.duration"))
    judge("long_apart", long_apart == count)
    judge("long_easier", cnn("long", "asked_distance") < cnn("short", "asked_distance"))
    judge("long_mispredicted", cnn("long", "predicted_duration") > cnn("short", "predicted_duration") &&
        cnn("long", "predicted_duration") > cnn("medium", "predicted_duration"))
    judge("medium_biased", cnn("medium", "score") - cnn("medium", "score_ci") > 0.5)
}

function judge_classes(    player, at, name, steps, asked, actual) {
    for (player = 1; player <= 2; player++)
        for (at in parameters) {
            name = "p" player "_" parameters[at]
            steps += means_apart("parameters." name ".short.value", "parameters." name ".medium.value")
            steps += means_apart("parameters." name ".medium.value", "parameters." name ".long.value")
            asked += significant("trends.target_duration." name)
            actual += significant("trends.duration." name)
        }
    print "trends.steps", steps "\ntrends.asked", asked "\ntrends.played", actual
    judge("steps", steps >= 24)
    judge("all_correlate", actual == 16)
    judge("tougher", trends("hp", 1) && trends("damage", -1) && trends("accuracy", -1))
    judge("faster", trends("speed", 1))
    judge("short_snipers", m("classes.cnn.both.short.sniper") + m("classes.cnn.both.short.soldier") >= 0.75)
    judge("long_heavies", m("classes.cnn.both.long.heavy") >= 0.75)
    judge("medium_diverse", cnn("medium", "unlike_rivals") > cnn("short", "unlike_rivals") &&
        cnn("medium", "unlike_rivals") > cnn("long", "unlike_rivals"))
}

function judge_levels_and_mlp(    name, other, moved) {
    print "levels.slowest_short", slowest_short
    judge("slow_levels", slowest_short > 350)
    judge("corridors", significant("corridors") && m("corridors.r") > 0)
    for (name in measure) {
        other = name
        if (sub(/^classes\.cnn\.both\./, "classes.mlp.both.", other)) moved += abs(m(name) - m(other)) / 2 / 3
    }
    print "classes.moved", sprintf("%.4f", moved)
    judge("mlp_worse", m("groups.mlp.all.both.in_predicted_duration") < cnn("all", "in_predicted_duration"))
    judge("mlp_differs", moved >= 0.25)
}

END {
    judge_models()
    judge_truth()
    judge_classes()
    judge_levels_and_mlp()
    print "findings.count", findings "\nfindings.held", held
}
