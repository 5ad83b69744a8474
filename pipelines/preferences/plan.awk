# What a study's rank records have, and so which parts of the report can be made, as name and value.
BEGIN { MOST_FOR_BACKWARD = 40; MOST_GROUPS = 12; SAMPLE = 10000 }

FNR == 2 {
    for (name in column) features += name ~ /^x_/
    by = ENVIRON["BY"] != "" ? ENVIRON["BY"] : "group" in column ? "group" : ""
}

{
    records++
    if (!object_seen[cell("id")]++) objects++
    earlier = query_seen[cell("query")]++
    queries += !earlier
    pairs += earlier
    clear += earlier - rated[cell("query"), number("rating")]++
    if ("rater" in column && !rater_seen[cell("rater")]++) raters++
    if (by != "" && !group_seen[cell(by)]++) groups++
    if ("choice" in column) ties += cell("choice") ~ /^(both|neither)$/
    if ("simulated" in column && number("simulated")) simulated = 1
}

END {
    if (!records) fail(FILENAME ": the study has no answers")
    if (groups > MOST_GROUPS && ENVIRON["BY"] != "") fail("BY=" by " has " groups " values; use a column with at most " MOST_GROUPS)
    if (groups < 2 || groups > MOST_GROUPS) { by = ""; groups = 0 }
    print "name", "value"
    print "objects", objects
    print "queries", queries
    print "one_query", (queries == 1)
    print "features", features + 0
    print "raters", (raters > 1 ? raters : 0)
    print "choices", ("choice" in column)
    print "tie_share", ties / records
    print "by", by
    print "groups", groups
    print "simulated", simulated + 0
    print "backward", (features <= MOST_FOR_BACKWARD)
    print "select", (features <= MOST_FOR_BACKWARD ? "--select backward" : "--select forward --stop-at 10")
    # Long rankings imply far more pairs than they hold evidence.
    most = records > SAMPLE ? records : SAMPLE
    print "sampled", (clear > most)
    print "sample", (clear > most ? "--max-pairs " most : "")
    printf "pairs\t%.0f\nclear\t%.0f\nlearned_pairs\t%.0f\n", pairs, clear, (clear > most ? most : clear)
}
