#!/usr/bin/env bash
# Paths in Node, beside the recast-navigation package: `npm.sh NAVBAKE CORPUS`.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
navbake=$(realpath "$1")
corpus=$(realpath "$2")

tarball=$("$here/../../bindings/js/build.sh")
project=$(mktemp -d)
trap 'rm -r "$project"' EXIT
cp "$here/npm/paths.mjs" "$project"
cd "$project"
npm install --silent --no-audit --no-fund --prefix . "$tarball" recast-navigation@0.44
for level in "$corpus"/ground/*.obj; do
    "$navbake" bake "$level" --quiet -o "$(basename "$level" .obj).nav" >/dev/null 2>&1
done
node paths.mjs "$corpus"/ground/*.obj
