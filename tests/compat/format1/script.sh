#!/usr/bin/env bash
# A studio's script: the commands, flags, JSON keys and exit codes of format 1, on saved blobs and on fresh ones.
set -euo pipefail
navbake=$(realpath "$1")
here=$(dirname "$(realpath "$0")")
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cp -r "$here/assets" "$here/blobs" "$work"
cd "$work"

# exits CODE ARGUMENT... runs navbake, with its output in out.json.
exits() {
    local code=0
    "$navbake" "${@:2}" >out.json || code=$?
    ((code == $1)) || { echo "navbake ${*:2}: exit $code, not $1" && exit 1; }
}

# holds FILE EXPRESSION evaluates Python on the file's JSON, which is `j`.
holds() {
    python3 -c 'import json, sys; j = json.load(open(sys.argv[1])); sys.exit(not eval(sys.argv[2]))' "$1" "$2" ||
        { echo "$1 fails $2: $(<"$1")" && exit 1; }
}

# answers BLOB LAYER QUERY EXPRESSION FLAG...
answers() {
    echo "$3" >queries.txt
    exits 0 path "$1" --layer "$2" --queries queries.txt "${@:5}"
    holds out.json "{'status', 'length', 'points', 'micros'} <= j.keys() and $4"
}

exits 0 bake assets/yard.obj --part --threads 2 --strict --report report.json --depfile yard.d -o yard.nav
holds report.json "{'seconds', 'peak_memory_bytes', 'warnings'} <= j.keys() and 'import' in j['stages']"
grep -q assets/yard.obj yard.d

for blob in blobs/yard.nav yard.nav; do
    exits 0 dump $blob --json
    holds out.json "j['format_version'] >= 1 and j['bytes'] == $(stat -c %s $blob)"
    holds out.json "[(l['name'], l['kind']) for l in j['layers']] ==\
        [('human.walk', 'walk'), ('human.graph', 'graph'), ('drone', 'fly')]"
    holds out.json "all(l['links'] > 0 and l['components'] == 1 for l in j['layers'])"
    holds out.json "175 < j['layers'][0]['area'] < 205 and j['layers'][1]['nodes'] > 100 and j['layers'][2]['volume'] > 0"
    answers $blob human.walk '2 0 6 18 0 6' "j['status'] == 'ok' and abs(j['length'] - 16) < 0.01"
    answers $blob human.walk '2 0 6 18 0 6' "j['status'] == 'no_path'" --close door
    answers $blob human.walk '2 0 6 18 0 6' "j['status'] == 'partial'" --close door --partial
    answers $blob human.walk '2 0 6 18 0 6' "j['status'] == 'no_path'" --radius 1.2
    answers $blob human.walk '2 0 6 18 0 6' "j['status'] == 'no_path'" --obstacle 9,0,4,11,2,8
    answers $blob human.walk '2 0 2 18 0 9' "j['status'] == 'ok' and 17 < j['length'] < 19" --smooth
    answers $blob human.walk '17 0 8 17 3 2' "j['status'] == 'ok' and j['length'] < 8"
    answers $blob human.walk '17 0 8 17 3 2' "j['status'] == 'no_path'" --close ladder
    answers $blob human.walk '17 3 2 17 0 8' "j['status'] == 'ok'" --close ladder
    answers $blob human.walk '2 9 6 18 0 6' "j['status'] == 'off_mesh'" --snap 1
    answers $blob human.graph '2 0 6 18 0 6' "j['status'] == 'ok' and 15 < j['length'] < 18"
    answers $blob drone '2 1.5 2 13 1.5 2' "j['status'] == 'ok' and 11 < j['length'] < 14"
    exits 0 verify $blob --against assets/yard.obj
    exits 0 diff $blob $blob
    exits 0 export $blob -o surface.obj
    exits 0 view $blob -o view.html
    exits 1 path $blob --from 2,0,6 --to 18,0,6 --close door
done

# The saved blob is whole: every record is still there.
exits 0 dump blobs/yard.nav --json
holds out.json "[(l.get('regions', l.get('nodes')), l['links']) for l in j['layers']] == [(14, 41), (196, 1279), (33, 202)]"

# A saved part merges beside a fresh one, and gives what the saved merge does.
sed '0,/yard.obj/s//..\/blobs\/yard.nav/; s/"yard.obj"/"..\/yard.nav"/' assets/yards.toml >assets/mixed.toml
exits 0 merge assets/mixed.toml -o mixed.nav
rm assets/mixed.toml
for blob in blobs/yards.nav mixed.nav; do
    exits 0 verify $blob
    answers $blob human.walk '2 0 6 38 0 6' "j['status'] == 'ok' and abs(j['length'] - 36) < 0.01"
    answers $blob human.walk '2 0 6 38 0 6' "j['status'] == 'no_path'" --close door
    answers $blob drone '2 1.5 6 38 1.5 6' "j['status'] == 'ok' and j['length'] < 39"
done
exits 1 diff blobs/yard.nav blobs/yards.nav

exits 0 batch assets -o baked --report report.json
holds report.json "(j['baked'], j['cached'], j['failed'], len(j['assets'])) == (2, 0, 0, 2)"
exits 0 batch assets -o baked --report report.json
holds report.json "(j['baked'], j['cached']) == (0, 2)"

cp assets/yard.obj plain.obj
exits 0 bake plain.obj --mode walk,graph --cell 0.25 --cell-height 0.1 --radius 0.3 --height 1.7 --climb 0.3 --slope 40 \
    --jump-down 3.5 --jump-across 1 --mantle 1 --spacing 2 --sparse --seed 2,0,6 --keep-islands --hollow \
    --bounds 0,-1,0,20,6,12 --margin 2 --up y --scale 1 --ignore 'bush*' --collision '*' --area 'stone=tower' \
    --treat-as 'nav_block=wall_a' --cost stone=2 --stitch 4 --hull hull.obj -o flags.nav
exits 2 bake plain.obj --radius -1 -o bad.nav
exits 3 dump plain.obj
exits 4 bake plain.obj --radius 30 -o bad.nav
exits 5 bake plain.obj -o plain.obj/bad.nav
