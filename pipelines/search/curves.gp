# Distance against budget, a panel for each set of tasks.
# ARG1: the curves. ARG2: the sets. ARG3: the methods. ARG4: what is spent. ARG5: names.tsv.
panels = words(ARG2)
across = panels > 1 ? 2 : 1
down = (panels + 1) / 2
eval canvas(760, panels > 2 ? 270 * down : 400)
name(method) = system(sprintf("sed -n 's/^%s\t//p' %s", method, ARG5))
colour(method) = method eq "cma" ? 2 : method eq "tpe" ? 4 : method eq "model" ? 3 : 1
rows(tasks, method) = sprintf("< reccat --where set=%s --where method=%s %s", tasks, method, ARG1)
set multiplot layout down, across title " "
set logscale xy
set xtics (10, 30, 100, 300, "1,000" 1000, "3,000" 3000, "10,000" 10000, "30,000" 30000)
set ytics (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3)
set autoscale xfix
set offsets graph 0.05, graph 0.05, 0, 0
set xlabel ARG4." spent"
set ylabel "mean distance"
set key vertical maxrows 1 at screen 0.5, screen 1 center top font ",12"
do for [tasks in ARG2] {
    set title tasks
    unset arrow
    unset label
    if (ARG4 eq "matches") {
        paper = system(rows(tasks, "paper")[3:]." --columns distance_mean | sed 1d") + 0
        set yrange [0.002:paper > 0.25 ? 1.5 * paper : 0.4]
        set arrow from graph 0, first paper to graph 1, first paper nohead dashtype 2 linecolor rgb grey
        set label name("paper") at graph 1, first paper right offset 0, 0.6 font ",11" textcolor rgb grey
    }
    plot for [method in ARG3] rows(tasks, method) using "budget":"distance_mean" with linespoints linetype colour(method) title name(method)
    unset key
}
unset multiplot
