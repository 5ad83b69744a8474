# The 16 class parameters as a space, with the bounds in the shooter's rules.
{ rule[cell("name")] = cell("default") }
END {
    print "name", "min", "max", "kind", "choices"
    count = split("hp speed damage accuracy rof clip bullets", names, " ")
    for (player = 1; player <= 2; player++) {
        for (at = 1; at <= count; at++) {
            name = names[at]
            print "p" player "_" name, rule[name "_min"], rule[name "_max"], name ~ /clip|bullets/ ? "integer" : "real", ""
        }
        print "p" player "_range", "", "", "choice", "short|medium|long"
    }
}
