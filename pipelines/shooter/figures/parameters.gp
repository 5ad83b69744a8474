# Figure 5: the evolved classes' mean parameters. ARG1 has a row for each parameter and match length.
eval canvas(760, 480)
names = "hp speed damage accuracy rof clip bullets range"
spans = "short medium long"
slot(x) = sum [n = 1:8] (strcol("parameter")[4:*] eq word(names, n)) * n
at(p, s) = strcol("parameter")[1:2] eq "p".p && strcol("length") eq word(spans, s) ? slot(0) + 0.27 * (s - 2) : NaN
set multiplot layout 2, 1 margins 0.12, 0.99, 0.07, 0.91 spacing 0, 0.11
set xrange [0.4:8.6]
set yrange [0:1]
set ytics 0.25
set xtics scale 0 ()
set for [n = 1:8] xtics add (word(names, n) n)
set boxwidth 0.25 absolute
set key at screen 0.53, screen 0.99 center top horizontal maxrows 1
do for [p = 1:2] {
    set ylabel "player ".p
    plot for [s = 1:3] ARG1 using (at(p, s)):"value_mean" with boxes linecolor rgb word(blue." ".pink." ".orange, s) title word(spans, s), \
        for [s = 1:3] ARG1 using (at(p, s)):"value_mean":"value_ci" with yerrorbars linetype 7 linewidth 1 pointsize 0
    unset key
}
unset multiplot
