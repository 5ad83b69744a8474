# c(z) of the features with the least p_objects. ARG1 marks simulated answers.
set label ARG1 at screen 0.99, 0 right offset 0, 0.7 textcolor rgb grey
stats ARG2 using 0 nooutput
eval canvas(760, 120 + 20 * STATS_records)
set yrange [STATS_records - 0.4:-0.6]
set xlabel "c(z): above 0, the preferred object has more"
set ytics scale 0 font ",11"
set grid xtics noytics
set yzeroaxis linetype 1 linecolor rgb grey linewidth 1
set key above horizontal
c(significant) = (column("p_objects") <= 0.05) == significant ? column("c") : 0
plot ARG2 using (0):0:(0):(c(1)):($0 - 0.35):($0 + 0.35):ytic(strcol("feature")[1:44]) \
        with boxxyerror linetype 1 title "p_objects ≤ 0.05", \
    ARG2 using (0):0:(0):(c(0)):($0 - 0.35):($0 + 0.35) with boxxyerror linetype 8 title "not significant"
