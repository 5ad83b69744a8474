# Prints `template` with its measures filled in: {{name:2}} has two decimals, {{name:%}} is a
# percentage, and {{name:?}} a verdict. Over several seeds a number is a mean with its 95% interval.
{
    mean[cell("name")] = number("value_mean")
    seeds[cell("name")] = number("n")
    interval[cell("name")] = number("value_ci")
}

function verdict(name) {
    if (mean[name] == 1 || mean[name] == 0) return mean[name] ? "holds" : "does not hold"
    return sprintf("holds for %.0f of %d seeds", mean[name] * seeds[name], seeds[name])
}

function shown(name, style,    scale, format, spread) {
    # A statistic of constant values has none, but a name that no table knows is a slip.
    if (!(name in mean)) return name ~ /\.[rp]$|_ci$/ ? "none" : fail(template ": there is no measure " name)
    if (style == "?") return verdict(name)
    scale = style == "%" ? 100 : 1
    format = "%." (style == "%" ? 0 : style) "f"
    if (interval[name] > 0) spread = sprintf(" ± " format, scale * interval[name])
    return sprintf(format, scale * mean[name]) spread (style == "%" ? "%" : "")
}

END {
    while ((getline line < template) > 0) {
        # Over several seeds the interval between them takes the place of the one within a seed.
        if (seeds["corpus.matches"] > 1) gsub(/ ± [{][{][a-z0-9_.]+:[0-9][}][}]/, "", line)
        while (match(line, /[{][{][a-z0-9_.]+:[0-9%?][}][}]/))
            line = substr(line, 1, RSTART - 1) shown(substr(line, RSTART + 2, RLENGTH - 6), substr(line, RSTART + RLENGTH - 3, 1)) \
                substr(line, RSTART + RLENGTH)
        print line
    }
}
