#!/usr/bin/env bats
# The layouts that studies come in, beside the plain a, b and choice.
load helpers
load rank

# ratings OPTION...: each object's rating to two places, best first. rankjoin's remarks are left in `said`.
ratings() {
    rankjoin "$@" 2>said | rankscale -q | awk -F'\t' 'NR > 1 { printf "%s%s %.2f", (NR > 2 ? "," : ""), $1, $2 }'
}

@test "a count stands for that many answers, but beside a rater only when asked" {
    same "$(ratings "$STUDIES/counts.csv")" 'fog 0.42,rain -0.42'
    grep -q '100 answers' said
    same "$(ratings --count none "$STUDIES/counts.csv")" 'fog 0.00,rain 0.00'
    table 'rater a b choice count' 'ann p q a 3' 'ann p q b 0' >trials.tsv
    same "$(rankjoin -q trials.tsv 2>said | picked choice)" a,a,b,b
    grep -q 'give --count count' said
    same "$(rankjoin -q --count count trials.tsv | picked query,choice)" '1 a,1 a,2 a,2 a,3 a,3 a'
    refuses 1 ':2: count is "-1"' rankjoin <(table 'a b choice count' 'p q a -1')
    refuses 1 ':3: more than 50000000 answers' rankjoin <(table 'a b choice count' 'p q a 4e7' 'p q b 4e7')
}

@test "numbers of wins are answers, under any headings" {
    same "$(ratings "$STUDIES/wins-numeric.csv")" '1 0.71,2 -0.14,3 -0.57'
    table 'home away won lost drawn' 'p q 1 2 1' 'q r NA NA NA' >games.tsv
    same "$(rankjoin --side-a home --side-b away --wins won,lost,drawn games.tsv 2>said | reccat --where side=a | picked id,choice)" \
        'p a,p b,p b,p both'
    grep -q 'left out 1 unanswered' said
    refuses 1 ':2: wins_a is 5.5, but a count is whole' rankjoin <(table 'a b wins_a wins_b' 'p q 5.5 2.5')
    refuses 1 ':2: wins_b is' rankjoin <(table 'a b wins_a wins_b' 'p q 5 NA')
}

@test "a matrix of wins has no sides, and may lack its corner or have its rows in another order" {
    same "$(ratings "$STUDIES/matrix.csv")" 'fog 0.40,snow -0.13,rain -0.27'
    printf '%s\n' fog,rain,snow snow,4,5,99 fog,-,7,6 rain,3,,5 >other.csv
    same "$(ratings other.csv)" 'fog 0.40,snow -0.13,rain -0.27'
    same "$(rankjoin -q other.csv | rankscale -q --agreement | picked pairs,a_share)" '30 '
    refuses 1 ':3: the wins over "p" are "0.5"' rankjoin <(printf ',p,q\np,0,1\nq,0.5,0\n')
    refuses 1 ':4: "z" heads no column' rankjoin <(printf ',p,q,r\np,0,1,1\nq,1,0,1\nz,1,1,0\n')
    printf '%s\n' 'won,FOG,Rain,Snow,Total' fog,0,7,6,13 rain,3,0,5,8 snow,4,5,0,9 Total,7,12,11,30 >summed.csv
    same "$(ratings summed.csv)" 'FOG 0.40,Snow -0.13,Rain -0.27'
}

@test "a winner and a loser have no sides" {
    same "$(ratings "$STUDIES/winner-loser.csv")" 'fog 0.34,rain 0.00,snow -0.34'
    same "$(table 'judge good bad' 'ann p q' | rankjoin -q --winner good --loser bad --rater judge | picked id,rating,side,rater)" \
        'p 1  ann,q 0  ann'
    refuses 2 'give one or the other' rankjoin --winner a --loser b --wins a,b "$STUDIES/counts.csv"
}

@test "a choice may name the winner, and where it could name a side too, that is said" {
    same "$(rankjoin -q "$STUDIES/winner-id.csv" | reccat --where rating=1 | picked id)" fog,snow
    same "$(rankjoin -q --questions "$STUDIES"/{questions,survey-named}.csv | reccat --where rating=1 | picked id)" fog,fog,rain,snow
    same "$(ratings "$STUDIES/winner-named.csv")" 'A 1.24,B -1.24'
    grep -q 'could name a side or an object' said
    [[ $(ratings --choice-is side "$STUDIES/winner-named.csv") == B* ]]
    same "$(table 'a b choice' 'b a a' | rankjoin -q 2>said | picked id,rating)" 'b 1,a 0'
    grep -q 'is taken as the side' said
    refuses 1 ':3: choice is "hail", but the objects shown were "p" and "r"' rankjoin <(table 'a b choice' 'p q p' 'p r hail')
    refuses 1 '--choice-is object' rankjoin <(table 'a b choice' '2 1 1')
    same "$(table 'a b choice' '2 1 1' | rankjoin -q --choices 1=a | picked id,rating)" '2 1,1 0'
}

@test "rank 1 is the best" {
    same "$(rankjoin -q "$STUDIES/rank-column.csv" 2>said | rankcorr | cells c)" 1
    grep -q 'the lowest rank is taken as the best' said
    same "$(rankjoin -q --best high "$STUDIES/rank-column.csv" | rankcorr | cells c)" -1
}

@test "a column for each object holds its place or its score" {
    files=(--objects "$STUDIES"/rank-matrix{-objects,}.csv)
    same "$(rankjoin -q --form places "${files[@]}" | rankscale -q | picked id)" 3,1,2
    same "$(rankjoin -q "${files[@]}" 2>said | rankscale -q | picked id)" 2,3,1
    grep -q 'give --form places' said
    refuses 1 ':2: age is 31, which is no place' rankjoin --form places <(table 'rater age fog rain' 'ann 31 1 2')
    same "$(table 'rater fog rain snow' 'ann 5 _ 2' | rankjoin -q --form places --best high | picked rater,id,rating)" 'ann fog 5,ann snow 2'
}

@test "row names are ids where they fit best, and pandas' count from 0 yields to a column" {
    files=(--objects "$STUDIES"/row-names-numeric-{objects,answers}.csv)
    same "$(rankjoin -q "${files[@]}" 2>said | reccat --where id=1 | picked x_hardness)" 0.9
    grep -q -- '--key level or --key row_name decides' said
    same "$(rankjoin -q --key level "${files[@]}" | reccat --where id=1 | picked 'x_*')" 0.1
    printf '%s\n' ,level,hardness 0,3,0.9 1,1,0.1 2,2,0.5 >pandas.csv
    same "$(table 'a b choice' '1 2 a' | rankjoin -q --objects pandas.csv | picked 'id,x_*')" '1 0.1,2 0.5'
    same "$(table 'a b choice' '0 2 a' | rankjoin -q --objects pandas.csv | picked id,x_hardness)" '0 0.9,2 0.5'
}

@test "an id that PLT's objects lack is an error, with or without a header" {
    refuses 1 'plt-ranks.csv:3: unknown object "3"' rankjoin --objects "$STUDIES"/plt-{objects,ranks}.csv
    refuses 1 'unknown object "3"' rankjoin --objects <(tail -n +2 "$STUDIES/plt-objects.csv") "$STUDIES/plt-ranks.csv"
}

@test "SVMlight may have its queries in a second file, and costs" {
    same "$(rankjoin -q "$STUDIES/grouped.svm" | picked query)" 1,1,2,2
    same "$(rankjoin -q --query-sizes <(echo 1 3) <"$STUDIES/grouped.svm" | picked query)" 1,2,2,2
    refuses 1 'the sizes add up to 3' rankjoin --query-sizes <(echo 3) "$STUDIES/grouped.svm"
    refuses 1 'more than the 4 lines' rankjoin --query-sizes <(echo 5) "$STUDIES/grouped.svm"
    same "$(rankjoin -q "$STUDIES/svmlight-cost.txt" 2>said | picked rating,x_1)" '2 0.5,1 0.2'
    grep -q 'costs of 2 lines are left out' said
}

@test "a survey's label may hold a comma, and its headings may repeat or be empty" {
    sides() { rankjoin -q "$@" 2>said | reccat --where side=a | picked rater,a,choice; }
    same "$(sides --questions "$STUDIES/questions.csv" --choices 'Video A=b,Both, equally=both' "$STUDIES/survey-comma-label.csv")" \
        'R_1 fog b,R_1 snow b,R_2 fog both,R_2 snow neither'
    same "$(sides --questions "$STUDIES"/google-{questions,forms}.csv)" '1 x a,2 x b'
    grep -q 'column 3 has the heading of question 1 too' said
    for second in 3 'Which is more likely a human?'; do
        same "$(sides --questions <(cat "$STUDIES/google-questions.csv" && echo "$second,y,z") "$STUDIES/google-forms.csv")" \
            '1 x a,1 y b,2 x b,2 y b'
    done
    same "$(sed $'s/Game /Game\xc2\xa0/' "$STUDIES/google-forms.csv" | sides --questions "$STUDIES/google-questions.csv")" '1 x a,2 x b'
    refuses 1 ':2: Which is more likely a human? is "Gmae A"' \
        rankjoin --questions "$STUDIES/google-questions.csv" <(sed '2s/Game/Gmae/' "$STUDIES/google-forms.csv")
    same "$(sides --questions "$STUDIES"/surveymonkey{-questions,}.csv)" '1 x a,1 y b,2 x b,2 y b'
}

@test "every kind of Qualtrics spam and preview is left out, in words and in codes" {
    for kind in words codes; do
        same "$(rankjoin -q --questions "$STUDIES"/qualtrics-{questions,spam-$kind}.csv | picked rater)" R_real,R_real,R_real,R_real
    done
}

@test "an id may be made of several columns, which stay as labels" {
    table 'level bot time' '1 fast 10' '1 slow 20' '2 fast 30' >plays.tsv
    table 'l1 b1 l2 b2 pick' '1.0 slow 2 fast right' >answers.tsv
    join=(rankjoin -q --objects plays.tsv --key 'level,bot' --side-a 'l1,b1' --choice-column pick)
    same "$("${join[@]}" --side-b l2,b2 answers.tsv | picked 'id,rating,x_*,choice,object_level')" '1/slow 0 20 b 1,2/fast 1 30 b 2'
    refuses 1 'answers.tsv:2: unknown object "2/slow"' "${join[@]}" --side-b l2,b1 answers.tsv
    refuses 2 'as many columns' "${join[@]}" --side-b l2 answers.tsv
}

@test "raters' traits come from a second table" {
    table 'who a b choice age' '1 p q a 5' '2 p q b 6' '3 p q b 7' >answers.tsv
    printf '%s\n' '"",skill,age' 1,expert,30 2,novice,40 >raters.csv
    same "$(rankjoin -q --rater who --raters raters.csv answers.tsv 2>said | reccat --where side=a | picked rater,skill,age,rater_age)" \
        '1 expert 5 30,2 novice 6 40,3  7 '
    grep -q 'lacks 1 of the raters, such as "3"' said
    refuses 1 ':3: the rater is also on line 2, with another skill' \
        rankjoin --rater who --raters <(table 'who skill' '1 low' '1 high') answers.tsv
    refuses 1 'has none of the raters' rankjoin --rater who --raters <(table 'rater skill' 'ann low') answers.tsv
    refuses 1 '--raters needs it' rankjoin --raters raters.csv answers.tsv
}

@test "wins under unknown headings, and an id in two letter cases, do not pass unsaid" {
    table 'one two first_wins second_wins' '1 2 7 3' '2 3 6 4' | rankjoin -q 2>said >out.tsv
    grep -q 'name its columns with --side-a, --side-b and --wins' said
    table 'a b choice' 'fog rain a' 'Fog snow a' | rankjoin -q 2>said >out.tsv
    grep -q '"fog" and "Fog" are taken as different objects' said
}

@test "objects, raters, traits and categories that look alike draw a warning" {
    table 'rater a b choice' 'Zoë fog rain a' $'Zoe\xcc\x88 fog. snow a' 'bo ｒａｉｎ snow a' >answers.tsv
    rankjoin -q answers.tsv 2>said >out.tsv
    grep -q '"fog" and "fog." are taken as different objects' said
    grep -q '"rain" and "ｒａｉｎ" are taken as different objects' said
    grep -q '"Zoë" and .* different values of rater.*Unicode' said
    table 'rater a b choice' 'ann fog rain a' 'bo fog rain b' >answers.tsv
    table 'rater skill' 'ann expert' 'bo Expert' >raters.tsv
    refuses 0 '"expert" and "Expert" are taken as different values of skill' rankjoin --raters raters.tsv answers.tsv
    table 'id sky' 'fog grey' 'rain Grey' >objects.tsv
    refuses 0 'different values of sky' rankjoin --objects objects.tsv --features sky answers.tsv
    table 'query id size rating' 'ann fog 1 1' 'ann rain 2 2' 'bo Fog 1 2' 'Bo rain 2 1' >rated.tsv
    refuses 0 'different values of id' rankjoin rated.tsv
    refuses 0 'different values of query' rankjoin rated.tsv
    refuses 0 '"fog" and "Fog" are taken as different objects' rankscale rated.tsv
}

@test "a name that another file spells another way is refused with both spellings" {
    table 'id size' 'café 1' 'sea 2' >objects.tsv
    refuses 1 'objects.tsv spells it "café"; the two are written with different Unicode' \
        rankjoin --objects objects.tsv <(table 'a b choice' $'cafe\xcc\x81 sea a')
    refuses 1 'heads no column, but "café" does; the two' \
        rankjoin <(table 'name sea fog café' 'sea 0 1 1' 'fog 1 0 1' $'cafe\xcc\x81 2 2 0')
}

@test "half a pair among rank records draws a warning" {
    table 'query id rating side' '1 fog 1 a' '1 rain 0 b' '2 fog 0 a' '2. rain 1 b' >ranks.tsv
    refuses 0 'ranks.tsv:4: query "2" has only its side a, so it compares nothing (2 in all)' rankscale ranks.tsv
}
