#!/usr/bin/env bash
# Times `navbake batch` on COUNT small assets (default 5000): cold on one core, cold on two, and unchanged.
set -euo pipefail
# shellcheck source=tools/prepare.sh
source "$(dirname "$(readlink -f "$0")")/prepare.sh"

install_packages build
build_target navbake
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# Square floors, a hundred to a folder. No two are alike, so the cache cannot help a cold run.
for ((i = 0; i < ${1:-5000}; i++)); do
    ((i % 100)) || mkdir -p "art/$((i / 100))"
    size=$((5000 + i))e-3
    printf 'v 0 0 0\nv 0 0 %s\nv %s 0 %s\nv %s 0 0\nf 1 2 3 4\n' "$size" "$size" "$size" "$size" >"art/$((i / 100))/$i.obj"
done

# timed LABEL CORES OUTDIR
timed() {
    local TIMEFORMAT="$1: %R s"
    time taskset --cpu-list "$2" "$build/navbake" batch art -o "$3" --mode fly --cell 0.25 --quiet
} 2>&1
timed "cold, 1 core" 0 one
timed "cold, 2 cores" 0,1 two
timed "unchanged, 2 cores" 0,1 two
