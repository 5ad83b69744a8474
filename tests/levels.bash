# For the tests of the level tools: `load levels`, after helpers.

# grid 'ROW COLUMN TILES'...: an open 10x10 level with TILES written from that place (from 1) rightwards.
grid() {
    printf '%s\n' "$@" | awk '
        { for (i = 1; i <= length($3); i++) tile[$1, $2 + i - 1] = substr($3, i, 1) }
        END {
            for (row = 1; row <= 10; row++) {
                for (column = 1; column <= 10; column++) printf "%s", (row, column) in tile ? tile[row, column] : "."
                print ""
            }
        }'
}

# The level in the grid on standard input, as its cell.
joined() {
    paste -sd/
}
