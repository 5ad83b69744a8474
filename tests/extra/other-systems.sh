#!/usr/bin/env bash
# Compiles all source against Apple's headers, for both of its processors, and with the newest clang. Then it builds
# the code that stands in for Linux's own calls, and runs the tests named as arguments (by default some) on that.
# Nothing here links or runs on macOS. It takes zig and clang from conda-forge, unless $ZIG and $CLANG name them.
set -euo pipefail
cd "$(dirname "$0")/../.."
work=$PWD/build/other-systems
mkdir -p "$work/include"
for program in zig clang; do
    variable=${program^^}
    if [[ -z ${!variable:-} ]]; then
        [[ -d $work/$program ]] || micromamba create -y -q -p "$work/$program" -c conda-forge "$program"
        declare "$variable=$work/$program/bin/$program"
    fi
done

# The libraries' own headers are the same on every system.
for header in /usr/include/{gsl,jansson*.h,expat*.h,zstd*.h,zlib.h,zconf.h,md4c*.h,utf8proc.h,microhttpd.h,sqlite3.h}; do
    ln -sfn "$header" "$work/include/"
done
apple=$(dirname "$(find "$(dirname "$ZIG")/../lib" -name TargetConditionals.h | head -1)")

# compile NAME FLAG...: every source file, for its warnings alone.
compile() {
    local name=$1 source count=0 extra
    shift
    for source in bin/*.c lib/*/*.c lib/*/*/*.c; do
        case $name:$source in
        *Arm:*_avx*.c) continue ;;
        *_avx*.c) extra=(-march=skylake-avx512) ;;
        *) extra=() ;;
        esac
        "$CLANG" --no-default-config -fsyntax-only -std=c11 -D_GNU_SOURCE -D_DARWIN_C_SOURCE -DPROXYPLAY_VERSION='"0"' -Ilib \
            -Wall -Wextra -Wconversion -Wshadow -Werror "${extra[@]}" "$@" "$source" || status=1
        count=$((count + 1))
    done
    echo "$name: compiled $count files"
}

status=0
"$CLANG" --version | head -1
compile Linux --sysroot=/
compile 'macOS on Arm' --target=arm64-apple-macos12 -nostdlibinc -isystem "$apple" -isystem "$work/include"
compile 'macOS on Intel' --target=x86_64-apple-macos12 -nostdlibinc -isystem "$apple" -isystem "$work/include"
((status == 0))

(($#)) || set -- tools records engine rankscale levelcat ranksurvey
make -s test BUILD=build/posix BIN=build/posix/bin CPPFLAGS=-DPROXYPLAY_POSIX TESTS="$*" | grep -v '^  CC'
