#!/bin/sh
# embed.sh FILE...: prints C source that defines assets.h's table with those files.
set -eu
echo '#include "survey/assets.h"'
number=0
for file; do
    echo "static const unsigned char file$((number += 1))[] = {"
    bytes=$(od -An -v -tu1 "$file")
    echo "$bytes" | sed 's/[0-9][0-9]*/&,/g'
    echo '0};'
done
echo 'const Asset assets[] = {'
number=0
for file; do
    echo "{\"${file##*/}\", (const char *)file$((number += 1)), sizeof file$number - 1},"
done
echo '{0}};'
