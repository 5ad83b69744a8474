# Figure 4: asked, predicted and played, by level and match length. ARG1 is runs.tsv.
eval canvas(800, 640)
stats ARG1 using "position" nooutput
spans = "short medium long"
shades = blue." ".pink." ".orange
span(x) = sum [s = 1:3] (strcol("length") eq word(spans, s)) * s
at(s) = strcol("model") eq "cnn" && (s == 0 || span(0) == s) ? column("position") + 0.27 * (span(0) - 2) : NaN
set multiplot layout 2, 1 margins 0.11, 0.99, 0.06, 0.93 spacing 0, 0.08
set xrange [0.4:STATS_max + 0.6]
set xtics scale 0 font ",11"
set key at screen 0.53, screen 0.99 center top horizontal maxrows 1
do for [outcome in "duration score"] {
    set ylabel (outcome eq "score" ? "score of player 1" : "duration (s)")
    asked(x) = outcome eq "score" ? 0.5 : column("target_duration")
    # An interval of no width still needs a mark.
    least = outcome eq "score" ? 0.004 : 2
    height(x) = column(outcome."_ci") > least ? column(outcome."_ci") : least
    if (outcome eq "score") { set yrange [-0.05:1.05] }
    plot for [s = 1:3] ARG1 using (at(s)):(column(outcome)):(0.125):(height(0)) \
            with boxxyerror linecolor rgb word(shades, s) title word(spans, s), \
        ARG1 using (at(0)):(asked(0)) with points pointtype 13 pointsize 0.6 linetype 8 linewidth 1 title "asked", \
        ARG1 using (at(0)):(column("pred_".outcome)) with points pointsize 0.4 linetype 7 title "predicted", \
        ARG1 using "position":(asked(0)):xtic(strcol("label")) with points pointsize 0
    unset key
}
unset multiplot
