# Labels the levels G1, G2, ... and D1, D2, ... as the paper does, and measures how cramped each is:
# the share of its walkable tiles that have a wall or the edge on at least two sides.
BEGIN { print "id", "game", "level", "origin", "label", "position", "cramped" }

function blocked(row, at) {
    return !(row in rows) || at < 1 || at > length(rows[row]) || substr(rows[row], at, 1) == "#"
}

function cramped(level,    height, row, at, walkable, narrow) {
    height = split(level, rows, "/")
    for (row = 1; row <= height; row++)
        for (at = 1; at <= length(rows[row]); at++) {
            if (blocked(row, at)) continue
            walkable++
            narrow += blocked(row - 1, at) + blocked(row + 1, at) + blocked(row, at - 1) + blocked(row, at + 1) >= 2
        }
    return narrow / walkable
}

{
    origin = cell("origin")
    label = toupper(substr(origin, 1, 1)) (++count[origin])
    print label (origin == "designed" ? " " cell("id") : ""), "shooter", cell("level"), origin, label, ++position, cramped(cell("level"))
}
