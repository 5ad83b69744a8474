# Each record `times` times, under new ids, since the game takes its luck from the id. The old id becomes `map`.
FNR == 2 { print header_, "map" }
{
    map = cell("id")
    for (time = 1; time <= times; time++) {
        $column["id"] = ++played
        print $0, map
    }
}
