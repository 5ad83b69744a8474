# Loaded before a pipeline's awk scripts: reads TSV files by column name. A script sees only the
# records, never a header. `file` counts the files from 1, and `table` is the present one's name
# without folder or ending.

BEGIN { FS = OFS = "\t" }

FNR == 1 {
    file++
    header_ = $0
    table = FILENAME
    gsub(/^.*\/|\.[^.\/]*$/, "", table)
    split("", column)
    for (field_ = 1; field_ <= NF; field_++) column[$field_] = field_
    next
}

# Tables joined by cat repeat their header.
$0 == header_ { next }

# Keeps a script's END from printing a result after a fault.
END { if (failed_) exit 1 }

function fail(message) {
    print message > "/dev/stderr"
    failed_ = 1
    exit 1
}

function cell(name) {
    if (!(name in column)) fail(FILENAME ": there is no column " name)
    return $column[name]
}

function number(name) {
    return cell(name) + 0
}

function abs(x) {
    return x < 0 ? -x : x
}
