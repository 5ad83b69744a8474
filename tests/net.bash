# Made-up games with known answers, for the tests of the surrogates: `load net`.

# planted COUNT [SEED]: matches on two 6x9 planes. y is x_a plus half the tile at row 2, column 7 of the
# second plane, and z is x_a times x_b. x_c plays no part.
planted() {
    awk -v count="$1" -v state="${2:-1}" -v OFS='\t' '
        function draw() { state = state * 16807 % 2147483647; return state / 2147483647 }
        BEGIN {
            print "id", "planes", "x_a", "x_b", "x_c", "tile", "y", "z"
            for (id = 1; id <= count; id++) {
                hex = ""
                for (bit = 0; bit < 108; bit++) {
                    set = draw() < (bit < 54 ? 0.5 : 0.25)
                    if (bit == 54 + 9 + 6) tile = set
                    digit = digit * 2 % 16 + set
                    if (bit % 4 == 3) hex = hex sprintf("%x", digit)
                }
                a = draw(); b = draw()
                print id, "2x6x9:" hex, a, b, draw(), tile, a + tile / 2, a * b
            }
        }'
}

# duel COUNT: score is player 1's share of the power, and duration grows with the sum.
duel() {
    planted "$1" | awk -F'\t' -v OFS='\t' '
        NR == 1 { print "id", "x_p1_power", "x_p2_power", "score", "duration"; next }
        { print $1, $3, $4, ($3 + 0.2) / ($3 + $4 + 0.4), 200 + 100 * ($3 + $4) }'
}

# fit OPTION...: learns the planted game.
fit() {
    cnntrain -q --target y:0:1.5 --target z:0:1 "$@"
}

# reported FILE TARGET COLUMN
reported() {
    reccat --where "target=$2" "$1" | cells "$3"
}
