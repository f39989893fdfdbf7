#!/usr/bin/env bash
# Bakes the samples in each mode, merges and batches them, and compares every output with golden.sha256.
# A change that is meant to alter bytes renews the hashes: `tests/compat/golden.sh build/release/navbake --renew`.
set -euo pipefail
navbake=$(realpath "$1")
here=$(dirname "$(realpath "$0")")
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cp -r "$here/../../data" "$here/format1/assets" "$work"
mkdir "$work/out"
cd "$work/out"

jumps=(--jump-down 4 --jump-across 2 --mantle 1.6)
"$navbake" bake ../data/level.obj -o walk.nav
"$navbake" bake ../data/level.obj --radius 0.3 --cell 0.2 --climb 0.4 "${jumps[@]}" --part -o jumps.nav
"$navbake" bake ../data/level.obj --mode graph "${jumps[@]}" -o graph.nav
"$navbake" bake ../data/level.obj --mode graph --sparse -o sparse.nav
"$navbake" bake ../data/station.obj --mode fly --cell 1 --radius 2 -o fly.nav
"$navbake" merge ../data/assembly.toml --mode fly --cell 0.5 --radius 1 -o merged_fly.nav
"$navbake" merge ../assets/yards.toml -o merged_yards.nav
"$navbake" batch ../data -o batch
for blob in jumps graph merged_fly; do
    "$navbake" dump $blob.nav --full >$blob.txt
    "$navbake" dump $blob.nav --json --full >$blob.json
    "$navbake" export $blob.nav -o $blob.glb
done

find . -type f -not -path '*/.*' | LC_ALL=C sort | xargs sha256sum >../hashes
if [[ ${2:-} == --renew ]]; then
    cp ../hashes "$here/golden.sha256"
fi
diff "$here/golden.sha256" ../hashes
