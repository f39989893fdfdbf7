#!/usr/bin/env bash
# Remakes docs/images from the samples in data/. It needs Chromium, and the navbake that tools/run.sh builds.
set -euo pipefail
cd "$(dirname "$(readlink -f "$0")")/.."
navbake=build/release/navbake
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

browser=(chromium --headless --disable-quic --no-first-run --disable-background-networking --disable-component-update
    --disable-sync --use-angle=swiftshader --enable-unsafe-swiftshader "--user-data-dir=$scratch/profile"
    "--window-size=1280,720" --virtual-time-budget=10000)
((EUID != 0)) || browser+=(--no-sandbox)

# picture SAMPLE CONTROLS BAKE_FLAGS... draws the queries that it reads from standard input.
picture() {
    "$navbake" bake "data/$1.obj" "${@:3}" -o "$scratch/$1.nav"
    "$navbake" view "$scratch/$1.nav" --source "data/$1.obj" --queries - -o "$scratch/$1.html"
    "${browser[@]}" "--screenshot=docs/images/$1.png" "file://$scratch/$1.html#$2" 2>/dev/null
}

mkdir -p docs/images
picture station "turn=-0.35,-0.15,-0.42" --mode fly --cell 1 --radius 2 <<<"28 0 9  -40 0 9"
picture level "turn=-0.1,0.05,0&from=10,-0.4,7.5&to=-14.5,5,10.5" --jump-down 2 <<<"3 0 2  -12 4 0"
