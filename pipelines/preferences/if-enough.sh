#!/usr/bin/env bash
# Runs a learner. Where the study is too small for its folds, says so and prints nothing; any other
# failure stays one.
status=0
{ message=$("$@" 2>&1 >&3) || status=$?; } 3>&1
[[ -z $message ]] || echo "$message" >&2
[[ $status == 1 && $message == *': too few '* ]] || exit "$status"
