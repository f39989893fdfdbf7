#!/usr/bin/env bash
# Times whole bakes of the largest assets, on one thread and two, and with ten times the area: `scale.sh NAVBAKE CORPUS`
set -euo pipefail
navbake=$1 corpus=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Prints the seconds of the quicker of two runs, and the peak MiB.
measure() {
    for _ in 1 2; do
        "$navbake" bake "$corpus/$1" -o "$work/out.nav" --report "$work/report.json" --quiet "${@:2}"
        awk -F '[:,]' '/"seconds"/ { s = $2 } /"peak_memory_bytes"/ { m = $2 } END { print s, m / 1048576 }' "$work/report.json"
    done | sort -g | head -1
}

# row FILE FLAGS...
row() {
    echo "$(measure "$@" --threads 1) $(measure "$@" --threads 2)" | awk -v name="$(basename "${1%.*}")" -v flags="${*:2}" \
        '{ printf "| %s | `%s` | %.2f | %.2f | %.0f |\n", name, flags, $3, $1 / $3, $4 }'
}

printf '| Asset | Flags | Seconds | Times one thread | Peak MiB |\n|---|---|---|---|---|\n'
row ground/gran_paradiso.obj --cell 0.15
# Dividing every length by the root of ten gives ten times the area, counted in cells.
row ground/ons_reborn.obj --cell 0.3
row ground/ons_reborn.obj --cell 0.095
row space/station_hub_A_coll.dae --mode fly --cell 2 --radius 2
row space/station_hub_A_coll.dae --mode fly --cell 0.632 --radius 0.632
row space/station_ring_2-5k_coll.dae --mode fly --cell 2 --radius 4
