# A row for each learner, in percent, from the results of learners.sh for each seed.
{
    learner = cell("learner")
    if (!seen[learner]++) order[++learners] = learner
    key = learner SUBSEP cell("folds")
    runs[key]++
    accuracy[key] += number("accuracy")
    se[key] += number("se")
    ties[key] += number("ties")
}

function mean(sums, key) {
    return runs[key] ? sprintf("%.1f", 100 * sums[key] / runs[key]) : ""
}

END {
    print "learner", "accuracy", "se", "tied", "unseen objects", "their se", "their tied"
    for (at = 1; at <= learners; at++) {
        usual = order[at] SUBSEP "usual"
        unseen = order[at] SUBSEP "object"
        print order[at], mean(accuracy, usual), mean(se, usual), mean(ties, usual), mean(accuracy, unseen), mean(se, unseen),
            mean(ties, unseen)
    }
}
