#!/usr/bin/env bats
# Input past a stated limit is refused by name, in little memory, even where it never ends.
load helpers

setup() {
    start_test
    [[ -z ${PROXYPLAY_SANITIZE:-} ]] || skip 'AddressSanitizer cannot start under ulimit -v'
}

# refuses_within TEXT COMMAND...: status 1 and the text, in 600 MB of address space.
refuses_within() (
    ulimit -v 600000
    refuses 1 "$1" "${@:2}"
)

endless() {
    printf %b "$1"
    yes "$2" | tr -d '\n'
}

@test "a line that never ends" {
    refuses_within '<stdin>:2: the row is longer than 16 MiB' reccat < <(endless 'a\tb\n' 0123456789)
    refuses_within 'the row is longer than 16 MiB' reccat < <(endless '' 0123456789 | gzip -1)
    refuses_within 'is a quote left open?' reccat < <(printf 'a,b\n1,"' && yes 0123456789)
}

@test "too many columns" {
    refuses_within '<stdin>:1: there are more than 65536 columns' reccat < <(seq -f c%g 70000 | paste -s)
}

@test "a binary cell that claims to be huge" {
    refuses_within 'the binary records are damaged' reccat < <(printf '\211PXREC\r\n\1\1\4aR\374\377\377\377\377\17')
}

@test "a level that is too large, or a level file that never ends" {
    row=$(printf '.%.0s' {1..129})
    refuses_within 128 levelcat < <(for _ in {1..20}; do echo "$row"; done)
    refuses_within 'which is the limit' levelcat < <(yes ....................)
}

@test "a map that nests without end" {
    refuses_within 'depth' levelcat --from tiled < <(printf '{"layers":' && printf '[%.0s' {1..5000})
    refuses_within 'deep' levelcat --from tiled < <(printf '<map>' && printf '<group>%.0s' {1..5000})
}

@test "a model that is too large, or that unpacks without end" {
    printf '\10\0\0\0\0\0\0\0{' >large.model
    truncate -s 300M large.model
    refuses_within 'large.model: the file holds more than 256 MiB' cnnpredict -m large.model </dev/null
    refuses_within 'this is not a model' cnnpredict -m <(gzip -1 </dev/zero) </dev/null
}

@test "a study's file that is too large" {
    truncate -s 2G answers.csv
    refuses_within 'which is the limit' rankjoin answers.csv
}

@test "a table that is held whole, and never ends" {
    limit='the table takes more than 146 MiB'
    refuses_within "$limit" levelgen --rules <(echo name,value && yes width,20)
    head -c 8M <(yes 1,2) >short.csv
    refuses_within "short.csv: $limit" rankjoin short.csv
}
