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

# The prerequisites, the command's words, and whatever it quotes, which may hold a space.
read -rd '' -a words <<<"${command//[\"\'|;&<>()=]/ }" || true
mapfile -t quoted <<<"${command//[\"\']/$'\n'}"
candidates=("${inputs[@]}")
for word in "${words[@]}" "${quoted[@]}"; do
    if [[ $word == *[./]* ]]; then
        candidates+=("$word")
    elif [[ -n ${PROXYPLAY_BIN:-} ]]; then
        # A bare word may be a tool, but is seldom meant as the user's file of that name.
        candidates+=("$PROXYPLAY_BIN/$word")
    fi
done

# checksums ours|theirs: of the candidates that are files, inside or outside the output folder.
checksums() {
    local file owner files=()
    local -A seen=(["$target"]=1)
    for file in "${candidates[@]}"; do
        if [[ $file == "$out"/* ]]; then owner=ours; else owner=theirs; fi
        [[ $owner == "$1" && -f $file && -z ${seen[$file]:-} && $file != /@(dev/fd/|dev/std|proc/)* ]] || continue
        seen[$file]=1
        files+=("$file")
    done
    if ((${#files[@]})); then cksum -- "${files[@]}"; fi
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
