# From each seed's selection curves: the accuracies of figures 4 and 5, beside the paper's.
function model(key, raters, features, paper) {
    keys[++models] = key
    label[key] = raters OFS features
    published[key] = paper
}

function shown(key) {
    return count(key) > 1 ? sprintf("%.1f ± %.1f%%", 100 * mean(key), 100 * interval(key)) : percent(mean(key))
}

BEGIN {
    model("all forced", "all", "selected, level features forced", "58.4%")
    model("novice forced", "novice", "selected, level features forced")
    model("expert forced", "expert", "selected, level features forced", "71.4%")
    model("expert free", "expert", "selected freely", "73.3%")
    model("expert gameplay", "expert", "the 14 gameplay features")
    model("expert four", "expert", "the best 4 gameplay features")
    model("expert level", "expert", "the 4 level features")
    model("expert random", "expert", "10 random networks")
    model("all random", "all", "10 random networks")
}

cell("accuracy") != "" {
    curve = cell("curve")
    unseen = sub(/-unseen$/, "", curve)
    key = cell("group") " " curve
    if (cell("step") == "nested") add(key (unseen ? " unseen" : " nested"), number("accuracy"))
    else if (curve == "gameplay" && number("count") == 4) add("expert four", number("accuracy"))
    else if (curve ~ /^(forced|free)$/ ? !unseen && number("best") : number("step") == 0) add(key, number("accuracy"))
}

END {
    print "raters", "features", "paper", "as in the paper", "nested", "nested, unseen plays"
    for (at = 1; at <= models; at++)
        if (count(key = keys[at])) print label[key], published[key], shown(key), shown(key " nested"), shown(key " unseen")
}
