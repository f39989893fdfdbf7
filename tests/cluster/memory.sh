#!/usr/bin/env bash
# Plans and runs worlds of 1 km and 8 km a side, and compares the largest process of each.
set -euo pipefail
# shellcheck source=tests/cluster/kit.sh
source "$(dirname "$0")/kit.sh"

# measure COMMAND... prints the seconds, and the peak KiB of the largest process that it starts.
measure() { /usr/bin/time --format '%e %M' --output measured.txt "$@" >/dev/null && cat measured.txt; }

declare -A peak
echo '| Side | Triangles | Sectors | Plan, s | Plan, MiB | Run, s | Run, MiB | Plan from one file, MiB |'
echo '|---|---|---|---|---|---|---|---|'
for side in 1000 8000; do
    write_world world "$side" 500
    triangles=$(cat world/*.obj | awk '$1 == "f" { count += NF - 3 } END { print count }')
    read -r plan_seconds plan_peak < <(measure navbake plan world/*.obj --sector 250 -o sectors --plan plan --quiet)
    read -r run_seconds run_peak < <(measure navbake run plan --quiet)
    sectors=$(find sectors -name '*.nav' | wc -l)
    expect "sectors" "$sectors" $((side * side / 250 / 250))
    navbake verify sectors/sector_1_1.nav --against=world/tile_{0,1}_{0,1}.obj >/dev/null
    peak[$side]=$((plan_peak > run_peak ? plan_peak : run_peak))
    rm -r world sectors plan

    write_world world "$side" "$side"
    read -r _ whole_peak < <(measure navbake plan world/*.obj --sector 250 -o sectors --plan plan --quiet)
    echo "| $((side / 1000)) km | $triangles | $sectors | $plan_seconds | $((plan_peak / 1024)) | $run_seconds | $((run_peak / 1024))" \
        "| $((whole_peak / 1024)) |"
    rm -r world plan
done
expect "the large world takes at most twice the memory" $((peak[8000] <= 2 * peak[1000])) 1
