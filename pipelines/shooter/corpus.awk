# The shape of the corpus, over the matches that finished.
{ matches++ }

number("finished") {
    n++
    for (power = 1; power <= 3; power++) {
        duration[power] += number("duration") ^ power
        score[power] += number("score") ^ power
    }
}

function sd(sum) {
    return sqrt(sum[2] / n - (sum[1] / n) ^ 2)
}

END {
    if (!n) fail("no match of the corpus finished")
    mean = duration[1] / n
    skew = (duration[3] / n - 3 * mean * sd(duration) ^ 2 - mean ^ 3) / sd(duration) ^ 3
    print "matches", "timeouts", "duration", "duration_sd", "duration_skew", "score", "score_sd"
    print matches, 1 - n / matches, mean, sd(duration), skew, score[1] / n, sd(score)
}
