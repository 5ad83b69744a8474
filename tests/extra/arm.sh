#!/usr/bin/env bash
# Builds the tools for aarch64 and checks, under qemu-user, that they give this machine's bytes.
# Needs `make deps EXTRA=1` on an x86-64 Debian. It changes nothing outside build/arm.
set -euo pipefail
cd "$(dirname "$0")/../.."
work=$PWD/build/arm sysroot=$PWD/build/arm/sysroot

# Installing libgsl-dev:arm64 would remove the native one, so the packages are only unpacked.
if [[ ! -d $sysroot ]]; then
    mkdir -p "$work"/{lists/partial,packages}
    apt=(apt-get -qq -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work/packages" -o Dir::State::Status=/dev/null
        -o APT::Architecture=arm64 -o APT::Architectures::=arm64 -o "APT::Sandbox::User=$(id -un)")
    "${apt[@]}" update
    (cd "$work/packages" && "${apt[@]}" download libgsl-dev zlib1g-dev libjansson-dev libexpat1-dev libzstd-dev libutf8proc-dev)
    for package in "$work"/packages/*.deb; do dpkg -x "$package" "$sysroot.part"; done
    mv "$sysroot.part" "$sysroot"
fi

make -s
make -s CC=aarch64-linux-gnu-gcc AR=aarch64-linux-gnu-ar BUILD=build/arm BIN=build/arm/bin CFLAGS='-O2 -Werror' \
    CPPFLAGS="-I$sysroot/usr/include -I$sysroot/usr/include/aarch64-linux-gnu" \
    LDFLAGS="-static -L$sysroot/usr/lib/aarch64-linux-gnu"

# corpora COMMAND...: the command is put before each tool's name.
corpora() {
    local -a with=("$@")
    tool() { "${with[@]:0:${#with[@]}-1}" "${with[-1]}/$1" -q "${@:2}"; }
    tool levelgen -n 500 | tool classgen --swap | tool simmatch | tool featurize --measures -b
    tool levelgen -g platformer -n 8 | tool simmatch --player astar,rules,skilled,novice | tool featurize
}

corpora bin >"$work/native"
corpora qemu-aarch64 build/arm/bin >"$work/emulated"
cmp "$work/native" "$work/emulated"
echo "aarch64 gives the same $(wc -c <"$work/native") bytes"
