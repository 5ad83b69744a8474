# Ratings with their intervals, best first. ARG1 marks simulated answers.
set label ARG1 at screen 0.99, 0 right offset 0, 0.7 textcolor rgb grey
stats ARG2 using "line" nooutput
eval canvas(760, 90 + 17 * STATS_max)
set yrange [STATS_max + 0.7:0.3]
set xlabel "rating: a lead of 1 is 2.7 wins to each loss"
set ytics scale 0 font ",11"
set grid xtics noytics
set errorbars 0
set offsets graph 0.02, graph 0.02, 0, 0
plot ARG2 using "rating":"line":"low":"high":ytic(2) with xerrorbars linetype 1
