# Each lopsided level before and after its repair.
BEGIN { print "level", "score before", "score after", "tiles changed", "matches", "within 0.5 ± 0.03 and 3% of the tiles" }
table ~ /played$/ { score[table, cell("id")] = number("score_mean"); next }
{
    tiles = cell("level")
    gsub(/\//, "", tiles)
    after = score["repaired.played", cell("id")]
    print cell("id"), sprintf("%.3f\t%.3f", score["lopsided.played", cell("id")], after), cell("tiles_changed"), cell("evaluations"),
        abs(after - 0.5) <= 0.03 && number("tiles_changed") <= 0.03 * length(tiles) ? "yes" : "no"
}
