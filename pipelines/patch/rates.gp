# Win rates before and after. Arguments: notes.tsv and the band. A large roster is drawn without its names.
stats ARG1 using "before_rate" nooutput
count = STATS_records
dots = strstrt(ARG2, "..")
set key above horizontal
percent(name) = 100 * column(name)
if (count <= 30) {
    eval canvas(450, 110 + 24 * count)
    set object rectangle from first 100 * real(ARG2[:dots - 1]), graph 0 to first 100 * real(ARG2[dots + 2:]), graph 1 \
        behind fillcolor rgb "#e3f3ec" fillstyle solid noborder
    unset grid
    set xlabel "wins against the field"; set format x "%g%%"; set xtics STATS_max - STATS_min > 0.5 ? 20 : 10
    set yrange [count - 0.4:-0.6]; set ytics scale 0
    short(name) = strlen(name) > 18 ? name[:17]."…" : name
    plot ARG1 using (percent("before_rate")):($0 - 0.15):(percent("before_low")):(percent("before_high")) \
            with xerrorbars linecolor rgb orange title "before", \
        "" using (percent("after_rate")):($0 + 0.15):(percent("after_low")):(percent("after_high")) \
            with xerrorbars linetype 1 title "after", \
        "" using (50):0:ytic(short(strcol("name"))) with dots linecolor rgb grey
} else {
    set object rectangle from graph 0, first 100 * real(ARG2[:dots - 1]) to graph 1, first 100 * real(ARG2[dots + 2:]) \
        behind fillcolor rgb "#e3f3ec" fillstyle solid noborder
    set ylabel "wins against the field"; set format y "%g%%"
    set xlabel "characters, from the strongest before"; set xrange [0:count + 1]
    plot ARG1 using ($0 + 1):(percent("before_rate")) with points pointsize 0.4 linecolor rgb orange title "before", \
        "" using ($0 + 1):(percent("after_rate")) with points linetype 1 pointsize 0.4 title "after"
}
