# Draws results.csv as results.png, in the current folder. `problems` and `contenders` are lists of quoted names.
set terminal pngcairo size 1500, 600 font "sans,12"
set output "results.png"
set datafile separator comma
set logscale xy
set format xy "%g"
set xrange [0.003:100]
set yrange [0.01:100]
set xlabel "Time taken on one core (s)"
set ylabel "Error against CalculiX (%)" offset 2
set grid linetype 1 linecolor "#dddddd"
set bmargin 6
colours = "#0072b2 #d55e00 #e69f00 #cc79a7 #009e73"
marks = "7 5 4 9 13"

# The columns start with problem, contender, resolution, seconds and error.
percent(p, c) = strcol(1) eq word(problems, p) && strcol(2) eq word(contenders, c) ? abs(100 * $5) : NaN
set datafile missing NaN
set multiplot layout 1, words(problems)
do for [p = 1:words(problems)] {
    set title word(problems, p) font "sans Bold,14"
    if (p == 1) { set key at screen 0.5, 0.02 center bottom vertical maxrows 1 Left reverse } else { unset key }
    plot for [c = 1:words(contenders)] "results.csv" using 4:(percent(p, c)) with linespoints \
            linewidth (c == 1 ? 3 : 1.5) linecolor rgb word(colours, c) pointtype int(word(marks, c)) pointsize 1.3 \
            title word(contenders, c), \
        for [c = 1:2] "results.csv" using 4:(percent(p, c)):3 with labels \
            offset (c == 1 ? -1.5 : 1.3), (c == 1 ? -0.5 : 0.6) font "sans,9" textcolor rgb word(colours, c) notitle
}
unset multiplot
