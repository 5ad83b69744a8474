# Each learner's accuracy with its standard error. ARG1 marks simulated answers.
set label ARG1 at screen 0.99, 0 right offset 0, 0.7 textcolor rgb grey
stats ARG2 using 0 nooutput
eval canvas(760, 120 + 34 * STATS_records)
set yrange [STATS_records - 0.4:-0.6]
set xlabel "accuracy, %"
set ytics scale 0
set grid xtics noytics
set key above horizontal
set offsets graph 0.03, graph 0.03, 0, 0
set arrow from first 50, graph 0 to first 50, graph 1 nohead linetype 8 dashtype 3
drawn(name, tied) = column(tied) > 50 ? NaN : column(name)
plot ARG2 using (50):0:ytic(1) with points pointsize 0, \
    ARG2 using (drawn("accuracy", "tied")):($0 - 0.14):"se" with xerrorbars linetype 1 title "new answers", \
    ARG2 using (drawn("unseen objects", "their tied")):($0 + 0.14):"their se" with xerrorbars linetype 3 title "new objects"
