# The page's answer, for the terminal.
{ value[cell("name")] = cell("value") }
END {
    printf "Unfair matchups on %s: %d of %d. At worst, %s beats %s in %s of matches.\n", value["level"], value["before.unfair"],
        value["matchups"], value["before.favourite"], value["before.underdog"], value["before.worst"]
    if (value["sides_unfair"]) printf "Player %d has the better side, and wins %s.\n", value["side_player"], value["side_before"]
    if (value["edits_help"]) printf "Changing %s makes that %s.\n", value["tiles"], value["side_after"]
    if (value["numbers"] != "")
        printf "Changing %s leaves %d unfair, the worst at %s.\n", value["numbers"], value["after.unfair"], value["after.worst"]
}
