#!/usr/bin/env bats
# reccat's edits. The encodings and dialects are in records.bats.
load helpers

setup() {
    start_test
    table 'id kind hp x_a x_b' '1 scout 125 0.5 1' '2 heavy 300 0.25 _' '10 scout 90 -1 3' >t.tsv
}

@test "--columns picks and orders, with patterns, in any letter case" {
    same "$(reccat --columns 'X_*,ID' t.tsv | head -2)" "$(table 'x_a x_b id' '0.5 1 1')"
}

@test "--drop leaves columns out, and a misspelt name is an error" {
    same "$(reccat --drop 'kind,x_*' t.tsv | head -2)" "$(table 'id hp' '1 125')"
    refuses 1 't.tsv:1: there is no column kin; the header has "id", "kind"' reccat --drop kin t.tsv
    refuses 1 'no column is left' reccat --drop '*' t.tsv
}

@test "--rename keeps the place, and either name then finds the column" {
    same "$(reccat --rename hp=life --columns life,id t.tsv | head -2)" "$(table 'life id' '125 1')"
    same "$(reccat --rename hp=life --columns hp --where 'life>200' t.tsv)" "$(table life 300)"
    same "$(reccat --rename id=hp,hp=id --columns id t.tsv | head -2)" "$(table id 125)"
}

@test "--rename onto another column needs that one dropped" {
    refuses 2 'two columns the name hp' reccat --rename x_a=hp t.tsv
    same "$(reccat --rename x_a=hp --drop hp t.tsv | cells hp)" "$(table 0.5 0.25 -1)"
    same "$(reccat --rename id=hp --drop hp t.tsv | cells hp)" "$(table 1 2 10)"
}

@test "--where compares numbers as numbers and other cells as text" {
    same "$(reccat --where 'id<3' t.tsv | cells id)" "$(table 1 2)"
    same "$(reccat --where 'id>=2' --where kind=scout t.tsv | cells id)" 10
    same "$(reccat --where 'x_a = 0.50' t.tsv | cells id)" 1
    same "$(reccat --where 'kind!=scout' t.tsv | cells id)" 2
    same "$(reccat --where 'x_b=' t.tsv | cells id)" 2
    same "$(reccat --where 'x_b<2' t.tsv | cells id)" 1
    refuses 1 't.tsv:2: kind is "scout"; use a number' reccat --where 'kind>1' t.tsv
    refuses 2 'not a condition' reccat --where kind t.tsv
}

@test "--add appends a column or replaces one" {
    same "$(reccat --add note=a=b,c --add hp=1 t.tsv | head -2)" "$(table 'id kind hp x_a x_b note' '1 scout 1 0.5 1 a=b,c')"
}

@test "--join adds the row with the same key, and tells of records without one" {
    table 'speed kind' '133 scout' '80 soldier' >speeds.tsv
    run --separate-stderr reccat --join speeds.tsv --key kind --columns id,speed t.tsv
    same "$output" "$(table 'id speed' '1 133' '2 _' '10 133')"
    [[ ${stderr:?} == *'1 records have a key that speeds.tsv lacks'* ]]
    table 'speed kind' '133 scout' '134 scout' >speeds.tsv
    refuses 1 'speeds.tsv:3: this row has the key of line 2, but another speed' reccat --join speeds.tsv --key kind t.tsv
    refuses 2 'go together' reccat --join speeds.tsv t.tsv
}

@test "files with different columns are united, pipes too" {
    table 'a b' '1 2' >first.tsv
    table 'c a' '3 4' | reccat -b >second.rec
    same "$(table d 5 | reccat first.tsv second.rec - <(table b 6))" \
        "$(table 'a b c d' '1 2 _ _' '4 _ 3 _' '_ _ _ 5' '_ 6 _ _')"
}

@test "more files than may be open at once can be united" {
    for i in $(seq 40); do table id "$i" >"part$i.tsv"; done
    same "$(ulimit -n 20 && reccat part*.tsv | recstat | cells n)" 40
}

@test "--csv quotes, keeps text from becoming a formula, and reads back" {
    printf 'a\tb\n=1+1\t-2.5\n@x\tsay "hi", ok\n-+-\t'"'"'=y\n' >odd.tsv
    same "$(reccat --csv odd.tsv)" "$(printf '%s\n' a,b "'=1+1,-2.5" "'@x,\"say \"\"hi\"\", ok\"" "'-+-,''=y")"
    reccat --csv odd.tsv | reccat | cmp - odd.tsv
}
