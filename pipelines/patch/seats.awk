# From p1_name, p2_name and win to a record for each character of each match: name, half and won, and as
# other the opposing side.
# The two orders of a pairing fall into different halves, and each half has both sides of every character.
function place(name) {
    if (!(name in places)) places[name] = ++count
    return places[name]
}

BEGIN { FS = OFS = "\t"; print "name", "half", "won", "other" }
NR > 1 {
    ones = split($1, one, "|"); twos = split($2, two, "|")
    a = place(one[1]); b = place(two[1])
    half = (a == b ? NR : a + b + (a < b)) % 2 ? "first" : "second"
    win = tolower($3) == "true" ? 1 : $3 + 0
    for (i = 1; i <= ones; i++) print one[i], half, win, $2
    for (i = 1; i <= twos; i++) print two[i], half, 1 - win, $1
}
