# A stand-in for featurize: any filter that adds x_* columns will do. This one gives no planes, only
# the share of each kind of tile, and each class's parameters with its damage per second.
BEGIN {
    FS = OFS = "\t"
    split("hp 300 speed 133 damage 150 accuracy 1 rof 40 clip 200 bullets 10", scale, " ")
    reach["short"] = 0; reach["medium"] = 0.5; reach["long"] = 1
}

function add(name, value) { added = added OFS (NR == 1 ? "x_" name : value) }
function tiles(pattern,    level) { level = $column["level"]; return gsub(pattern, "", level) }

NR == 1 { for (i = 1; i <= NF; i++) column[$i] = i }

{
    added = ""
    add("walls", tiles("#") / 200)
    add("first_floor", tiles("[:HAD]") / 200)
    add("stairs", tiles("[<>v^]") / 15)
    add("health", tiles("[hH]") / 6)
    add("armor", tiles("[aA]") / 6)
    add("double_damage", tiles("[dD]") / 6)
    for (player = 1; player <= 2; player++) {
        p = "p" player "_"
        for (i = 1; i in scale; i += 2) add(p scale[i], $column[p scale[i]] / scale[i + 1])
        add(p "range", reach[$column[p "range"]])
        add(p "log_dps", log(1 + $column[p "damage"] * $column[p "rof"]) / 9)
    }
    print $0 added
}
