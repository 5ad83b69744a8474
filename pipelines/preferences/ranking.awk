# The two ends of the largest component's ranking, for the figure.
BEGIN { EACH_END = 15 }

{
    component = cell("component")
    place = ++size[component]
    margin = cell("rating_lo") == "" ? cell("rating") OFS cell("rating") : cell("rating_lo") OFS cell("rating_hi")
    row[component, place] = substr(cell("id"), 1, 36) " (#" place ")" OFS cell("rating") OFS margin
    if (largest == "" || place > size[largest]) largest = component
}

END {
    count = size[largest]
    print "line", "label", "rating", "low", "high"
    for (place = 1; place <= count; place++)
        if (count <= 2 * EACH_END + 10) print place, row[largest, place]
        else if (place <= EACH_END) print place, row[largest, place]
        else if (place > count - EACH_END) print place - count + 2 * EACH_END + 1, row[largest, place]
}
