# Time and memory at ten times the records. The small size's time is the mean of its ten runs, and its
# memory their highest. Resident memory varies by some pages from run to run, so 5% more counts as the same.
{
    tool = cell("tool")
    if (!(tool in kind)) order[++tools] = tool
    kind[tool] = cell("kind")
    size = number("size")
    records[tool, size] = number("records")
    seconds[tool, size] += number("seconds") / (size == 1 ? 10 : 1)
    if (number("peak_kb") / 1024 > memory[tool, size]) memory[tool, size] = number("peak_kb") / 1024
}

END {
    print "tool", "records", "CPU s", "CPU s at 10x", "time ratio", "peak MB", "peak MB at 10x", "verdict"
    for (at = 1; at <= tools; at++) {
        tool = order[at]
        ratio = seconds[tool, 10] / seconds[tool, 1]
        met = ratio <= 11 && memory[tool, 10] <= 1.05 * memory[tool, 1]
        printf "%s\t%d\t%.3f\t%.3f\t%.1f\t%.1f\t%.1f\t%s\n", tool, records[tool, 1], seconds[tool, 1], seconds[tool, 10], ratio,
            memory[tool, 1], memory[tool, 10], kind[tool] != "filter" ? "" : met ? "met" : "missed"
    }
}
