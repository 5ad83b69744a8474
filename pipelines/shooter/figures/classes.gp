# Figures 6 and 7: the nearest known classes, stacked. ARG1 is classes.tsv and ARG2 the model.
eval canvas(760, 320)
kinds = "sniper soldier scout pyro heavy undefined"
shades = blue." ".sky." ".green." ".red." ".orange." ".grey
row(x) = int(column(0)) % 9
at(x) = strcol("model") eq ARG2 ? row(0) + 0.6 * (row(0) / 3) : NaN
stacked(last) = 100 * sum [j = 1:last] column(word(kinds, j))
set xrange [-0.7:9.9]
set yrange [0:100]
set ylabel "classes (%)"
set xtics scale 0 font ",12" ()
set for [i = 0:8] xtics add (word("short medium long", i % 3 + 1) i + 0.6 * (i / 3))
set for [p = 1:3] label p word("'player 1' 'player 2' both", p) at 3.6 * p - 2.6, graph 1.06 center
set tmargin 2
set key outside right center
set boxwidth 0.85 absolute
set style fill solid 1 noborder
plot for [k = 6:1:-1] ARG1 using (at(0)):(stacked(k)) with boxes linecolor rgb word(shades, k) title word(kinds, k)
