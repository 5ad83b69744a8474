# Each design's distance from its goal, by the outcomes that the judge found. A maximum is a target at
# `best`. covers_NAME says whether the interval that the search stated holds the judge's mean.
BEGIN {
    kept = split("id method budget evaluations reached repeats population sigma noise_handler multivariate answer", KEEP, " ")
    line = "set"
    for (at = 1; at <= kept; at++) line = line OFS KEEP[at]
    print line, "distance", "within", "covers_duration", "covers_score"
}

function covers(name) {
    return ("sim_" name) in column ? abs(number("sim_" name) - number(name)) <= number("sim_" name "_ci") : ""
}

{
    squares = 0
    for (heading in column) {
        if (heading !~ /^target_/) continue
        name = substr(heading, 8)
        split(cell(heading) == "max" ? cell("best") ":1" : cell(heading), aim, ":")
        squares += ((number(name) - aim[1]) / aim[2]) ^ 2
    }
    line = set
    for (at = 1; at <= kept; at++) line = line OFS (KEEP[at] in column ? cell(KEEP[at]) : "")
    print line, sqrt(squares), sqrt(squares) <= 0.03, covers("duration"), covers("score")
}
