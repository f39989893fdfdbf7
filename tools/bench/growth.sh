#!/usr/bin/env bash
# Times scenes of kinds that could grow faster than their size, and ten times each: `growth.sh NAVBAKE`
set -euo pipefail
navbake=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# scene KIND COUNT prints an OBJ file.
scene() {
    awk -v kind="$1" -v count="$2" '
        function sheet(x0, x1, z0, z1, y0, y1) {
            printf "o sheet\nv %g %g %g\nv %g %g %g\nv %g %g %g\nv %g %g %g\nf -4 -3 -2 -1\n",
                x0, y0, z0, x0, y0, z1, x1, y1, z1, x1, y1, z0
        }
        function box(name, x0, y0, z0, x1, y1, z1,   i) {
            print "o", name
            for (i = 0; i < 8; i++) print "v", (i < 4 ? x0 : x1), (i % 4 < 2 ? y0 : y1), (i % 2 ? z1 : z0)
            print "f -8 -7 -5 -6\nf -4 -2 -1 -3\nf -8 -4 -3 -7\nf -6 -5 -1 -2\nf -8 -6 -2 -4\nf -7 -3 -1 -5"
        }
        BEGIN {
            side = int(sqrt(count) + 0.5)
            if (kind == "cutters") sheet(0, 5 * side, 0, 5 * side, 0, 0)
            for (n = 0; n < count; n++) {
                if (kind == "repeats") sheet(0, 15, 0, 15, 0, 0)
                if (kind == "cutters") {
                    x = 5 * int(n / side) + 1 + n * 0.618 % 1
                    z = 5 * (n % side) + 1 + n * 0.414 % 1
                    box("nav_cut" n, x, -1, z, x + 1.5, 1, z + 1.5)
                }
                if (kind == "storeys") {
                    box("floor", 0, 3 * n - 0.3, 0, 20, 3 * n, 10)
                    sheet(0, 3, 10, 14, 3 * n, 3 * n)
                    sheet(3, 17, 10.5, 14, 3 * n, 3 * n + 3)
                    sheet(17, 20, 10, 14, 3 * n + 3, 3 * n + 3)
                }
            }
        }'
}

# stack COUNT prints an assembly of that many storeys, each on the one before.
stack() {
    for ((n = 0; n < $1; n++)); do
        printf '[[part]]\nsource = "storey.obj"\nposition = [0, %d, 0]\n' $((3 * n))
    done
}

# Prints the least CPU seconds of three runs, and the peak MiB.
measure() {
    local TIMEFORMAT='%U %S'
    for _ in 1 2 3; do
        { time "$navbake" "$@" -o out.nav --report report.json --quiet --threads 1 2>/dev/null; } 2>&1 |
            awk '{ printf "%s ", $1 + $2 }'
        awk -F '[:,]' '/"peak_memory_bytes"/ { print $2 / 1048576 }' report.json
    done | sort -g | head -1
}

# row NAME COUNT COMMAND SMALL LARGE FLAGS...
row() {
    echo "$(measure "$3" "$4" "${@:6}") $(measure "$3" "$5" "${@:6}")" | awk -v name="$1" -v count="$2" \
        '{ printf "| %s | %d | %.3f | %.0f | %.1f | %.1f |\n", name, count, $1, $2, $3 / $1, $4 / $2 }'
}

printf '| Kind | Count | Seconds | MiB | Time for ten times | Memory for ten times |\n|---|---|---|---|---|---|\n'
for sized in storeys:15 repeats:300 cutters:200; do
    kind=${sized%:*} count=${sized#*:}
    scene "$kind" "$count" >small.obj
    scene "$kind" $((10 * count)) >large.obj
    row "$kind" "$count" bake small.obj large.obj
    [[ $kind != storeys ]] || row "storeys, as waypoints" "$count" bake small.obj large.obj --mode graph
done

scene storeys 1 >storey.obj
stack 20 >small.toml
stack 200 >large.toml
row "storeys, merged" 20 merge small.toml large.toml
