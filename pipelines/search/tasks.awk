# The paper's three tasks for each level, with the scales of its equation 1.
BEGIN {
    print "id", "level", "target_duration", "target_score"
    split("200 300 600", SECONDS, " ")
}
{
    for (at = 1; at <= 3; at++) print cell("id") "-" SECONDS[at] "-" seed, cell("level"), SECONDS[at] ":450", "0.5:1"
}
