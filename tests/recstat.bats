#!/usr/bin/env bats
load helpers

setup() {
    start_test
    table 'group x y' 'b 1 2' 'a 2 1' 'b 3 4' 'a 4 3' 'b 5 8' >t.tsv
}

@test "--mean gives the mean, the sd and half the t interval" {
    recstat --mean x t.tsv >out.tsv
    same "$(head -1 out.tsv)" "$(table 'n x_mean x_sd x_ci')"
    same "$(cells x_mean <out.tsv)" 3
    near "$(cells x_sd <out.tsv)" 1.581139 1e-6 # sqrt(10 / 4)
    near "$(cells x_ci <out.tsv)" 1.963243 1e-6 # 2.776445 * sqrt(2.5 / 5)
}

@test "--by keeps groups in the order of their first records" {
    same "$(recstat --by group t.tsv)" "$(table 'group n' 'b 3' 'a 2')"
    same "$(recstat --by group --mean x,y t.tsv | cells y_mean)" "$(table 4.666667 2)"
}

@test "groups of several columns do not run together" {
    same "$(table 'p q' 'ab c' 'a bc' | recstat --by p,q | cells n)" "$(table 1 1)"
}

@test "a large offset costs no precision" {
    same "$(table x 1000000001 1000000002 1000000003 | recstat --mean x | tail -1 | cut -f 2,3)" "$(table '1000000002 1')"
}

@test "one value has no spread, and empty cells are left out and counted" {
    run --separate-stderr recstat --mean x < <(table 'id x' '1 7' '2 _')
    same "${lines[1]}" "$(table '2 7 _ _')"
    [[ ${stderr:?} == *'left out 1 empty cells'* ]]
}

@test "--corr gives Pearson's r and its two-sided p" {
    recstat --corr x,y t.tsv >out.tsv
    near "$(cells r <out.tsv)" 0.819288 1e-6  # 14 / sqrt(10 * 29.2)
    near "$(cells p <out.tsv)" 0.089676 1e-6 # t = 2.47487 with 3 degrees of freedom
    same "$(table 'x y' '1 5' '2 5' '3 5' | recstat --corr x,y | tail -1)" "$(table '3 _ _')"
}

@test "--corr with more columns names a row for each" {
    same "$(table 'a b c' '1 2 3' '2 4 2' '3 6 1' | recstat --corr a,b,c)" "$(table 'column n r p' 'b 3 1 0' 'c 3 -1 0')"
}

@test "--error judges the second column as a prediction of the first" {
    same "$(recstat --error x,y t.tsv)" "$(table 'n mae r2' '5 1.4 -0.3')" # 7 / 5, and 1 - 13 / 10
}

@test "--hist puts an edge in the upper bin, and the top in the last" {
    same "$(recstat --hist x --bins 2 t.tsv)" "$(table 'low high n share' '1 3 2 0.4' '3 5 3 0.6')"
    same "$(table x 0.3 0.35 2 | recstat --hist x --range 0:1 | reccat --where 'n>0' | cells low)" "$(table 0.3 0.35)"
}

@test "a header with no records gives a header with no records" {
    same "$(table x | recstat --mean x)" "$(table 'n x_mean x_sd x_ci')"
}

@test "bad cells and wrong calls are named" {
    refuses 1 '<stdin>:3: x is "NaN"; use a finite number' recstat --mean x < <(table x 1 NaN)
    refuses 1 'there is no column z' recstat --mean z t.tsv
    refuses 2 'use one of' recstat --mean x --corr x,y t.tsv
    refuses 2 'two different columns' recstat --corr x t.tsv
}
