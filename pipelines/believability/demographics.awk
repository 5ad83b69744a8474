# From rank records: the raters' answers to the six questions, beside the counts that the paper gives.
BEGIN {
    questions = split("gender plays_games skill platformers mario", question, " ")
    split("Gender|Plays games|Skill at games|Has played platformers|Has played Super Mario Bros", wording, "|")
    split("female male other|never monthly weekly daily heavily|novice average good excellent|" \
          "never novice good expert|never novice good expert", answers, "|")
    split("197 female, 168 male|15 heavily (many hours a day)|30 expert|15 expert|13 expert", paper, "|")
}

!seen[cell("rater")]++ {
    raters++
    if ("age" in column && cell("age") != "") add("age", number("age"))
    for (at = 1; at <= questions; at++) if (question[at] in column) said[at, cell(question[at])]++
}

END {
    print "question", "this study", "paper"
    print "Raters", raters, "about 391, of whom 365 are described"
    print "Mean age", count("age") ? sprintf("%.1f", mean("age")) : "", 36.9
    for (at = 1; at <= questions; at++) {
        text = ""
        options = split(answers[at], option, " ")
        for (which = 1; which <= options; which++)
            if (said[at, option[which]]) text = text (text == "" ? "" : ", ") said[at, option[which]] " " option[which]
        print wording[at], text, paper[at]
    }
}
