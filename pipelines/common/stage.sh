#!/usr/bin/env bash
# The shell of every recipe (see pipeline.mk): skips a stage whose command and inputs are as they
# were, and otherwise runs it and moves what it printed into place in one step.
set -euo pipefail
command=${*: -1} out=${STAGE_OUT:-} here=${STAGE_HERE:-} target=${STAGE_TARGET:-} run=${STAGE_RUN:-} plan=${PIPELINE_PLAN:-}
read -ra inputs <<<"${STAGE_INPUTS:-}"
shell=(bash -e -o pipefail -c "$command")
unset "${!STAGE_@}" MAKEFLAGS MFLAGS MAKELEVEL

if [[ -z $target || $target != "$out"/* ]]; then
    if [[ -n $target && -n $plan ]]; then exit 0; fi
    exec "${shell[@]}"
fi
name=${target#"$out"/}
note=$out/.stages/$name

# The prerequisites, and whatever else the command names that is a file or one of our tools.
list_files() {
    local word
    {
        printf '%s\n' "${inputs[@]}"
        tr -s " \t\"'|;&<>()=" '\n' <<<"$command"
        tr "\"'" '\n' <<<"$command"
    } | sort -u | while IFS= read -r word; do
        if [[ $word != */* && -f ${PROXYPLAY_BIN:-}/$word ]]; then
            echo "$PROXYPLAY_BIN/$word"
        elif [[ -f $word && $word != /dev/* && $word != /proc/* && $word != "$target" ]]; then
            # A bare word such as `level` is seldom meant as the file of that name.
            if [[ $word == *[./]* || " ${inputs[*]} " == *" $word "* ]]; then echo "$word"; fi
        fi
    done
}

# checksums ours|theirs: of the files inside or outside the output folder.
checksums() {
    local file files=()
    while IFS= read -r file; do
        if [[ $file == "$out"/* && $1 == ours || $file != "$out"/* && $1 == theirs ]]; then files+=("$file"); fi
    done < <(list_files)
    if ((${#files[@]})); then cksum -- "${files[@]}" | sort; fi
}

follows_planned_stage() {
    [[ -n $plan ]] && printf '%s\n' "${inputs[@]}" | grep -qxFf "$plan"
}

# What a target was made from, in words that do not depend on the folder that make runs in.
provenance() {
    local text
    text=$command$'\n'$their_sums$'\n'$(checksums ours)
    text=${text//"$out/"/OUT/}
    printf '%s\n.\n' "${text//"$here/"/HERE/}"
}

their_sums=$(checksums theirs)
if [[ -z ${PIPELINE_FORCE:-} && -f $target && -f $note.made ]] && ! follows_planned_stage &&
    [[ $(<"$note.made") == "$(provenance)" ]]; then
    exit 0
fi
if [[ -n $plan ]]; then
    echo "$target" >>"$plan"
    printf '{ %s; } > %s\n' "$command" "$target"
    exit 0
fi

mkdir -p "${target%/*}" "${note%/*}"
rm -f "$note".part-*
trap 'rm -f "$note.part-$$"' EXIT
echo "  $name" >&2
started=${EPOCHREALTIME/[.,]/}
eval "$run"' "${shell[@]}"' >"$note.part-$$" </dev/null ||
    { printf '%s: this command failed:\n%s\n' "$name" "$command" >&2 && exit 1; }
rm -f "$note.made"
mv "$note.part-$$" "$target"
echo $(((${EPOCHREALTIME/[.,]/} - started) / 1000)) >"$note.ms"
# Our own files are summed afterwards, as a command may leave a second one beside its target.
provenance >"$note.made"
