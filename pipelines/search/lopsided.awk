# Moves every powerup to the bare ground nearest the top right corner, outside player 1's base of 5 by 5 tiles.
BEGIN { print "id", "level" }

function nearest_ground(level,    stride, at, down, left, nearest, least) {
    stride = index(level, "/")
    for (at = 1; at <= length(level); at++) {
        down = int((at - 1) / stride)
        left = stride - 2 - (at - 1) % stride
        if (substr(level, at, 1) != "." || (down < 5 && left < 5) || (nearest && down + left >= least)) continue
        nearest = at
        least = down + left
    }
    return nearest
}

{
    level = cell("level")
    powerups = tolower(level)
    gsub(/[^had]/, "", powerups)
    gsub(/[had]/, ".", level)
    gsub(/[HAD]/, ":", level)
    for (powerup = 1; powerup <= length(powerups); powerup++) {
        at = nearest_ground(level)
        level = substr(level, 1, at - 1) substr(powerups, powerup, 1) substr(level, at + 1)
    }
    print cell("id"), level
}
