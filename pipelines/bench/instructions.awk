# Instructions a match, from each tool's count.
BEGIN { print "tool\tinstructions a match\taim\tverdict" }
{ printf "%s\t%.0f\t\t\n", $1, $2 / matches; total += $2 / matches }
END { printf "all three\t%.0f\t1800000\t%s\n", total, total <= 1800000 ? "met" : "missed" }
