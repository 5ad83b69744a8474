# Shared by the Bats files of ranksurvey.

setup() {
    start_test
    [[ -x $PROXYPLAY_BIN/ranksurvey ]] || skip "ranksurvey was left out of the build"
}

# need PROGRAM...: skips the test unless they are installed.
need() {
    local program
    for program; do
        command -v "$program" >/dev/null || skip "no $program"
    done
}

# scenario FILE FUNCTION: runs that function of tests/survey/FILE.py.
scenario() {
    need python3
    python3 -B "$ROOT/tests/survey/$1.py" "$2" 3>&-
}
