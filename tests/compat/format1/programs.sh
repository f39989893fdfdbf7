#!/usr/bin/env bash
# Installs the build in folder $1, builds programs/ against it with CMake and by hand, and runs them on a saved blob.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cmake --install "$1" --prefix "$work/prefix" >/dev/null
cd "$work"

cmake -S "$here/programs" -B build -G Ninja -DCMAKE_PREFIX_PATH="$work/prefix" -DCMAKE_EXE_LINKER_FLAGS="${2:-}"
cmake --build build
libraries=$(dirname "$(find prefix -name libnavbake_runtime.a)")
cc -Iprefix/include/navbake ${2:+"$2"} "$here/programs/game.c" -L"$libraries" -lnavbake_runtime -lnavbake_geometry \
    -lstdc++ -lm -o by_hand
for program in build/game_c build/game_cpp ./by_hand; do
    $program "$here/blobs/yard.nav"
done
