#!/usr/bin/env bash
# Times `navbake batch` on 5,000 small assets: cold on one core, cold on two, and unchanged: `batch.sh NAVBAKE`
set -euo pipefail
navbake=$1
tube=$(<"$(dirname "$0")/../../data/modules/tube.obj")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# Tubes, a hundred to a folder. No two are alike, so the cache cannot help a cold run.
for ((i = 0; i < 5000; i++)); do
    ((i % 100)) || mkdir -p "art/$((i / 100))"
    printf '%s\nv 0 0 %s\nf 1 2 -1\n' "$tube" "${i}e-3" >"art/$((i / 100))/$i.obj"
done

# timed LABEL CORES OUTDIR
timed() {
    local TIMEFORMAT="| $1 | %R |"
    time taskset --cpu-list "$2" "$navbake" batch art -o "$3" --mode fly --cell 0.5 --quiet >/dev/null
} 2>&1
printf '| Run | Seconds |\n|---|---|\n'
timed "cold, 1 core" 0 one
timed "cold, 2 cores" 0,1 two
timed "unchanged, 2 cores" 0,1 two
