#!/usr/bin/env bash
# Installs the npm package outside the checkout, and tests it there: `test.sh BLOBS`, a folder that portable.sh bakes.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
# shellcheck source=tools/prepare.sh
source "$here/../../tools/prepare.sh"

install_packages test
tarball=$("$here/build.sh")
export NAVBAKE_BLOBS NAVBAKE_PROGRAM=$build/navbake
NAVBAKE_BLOBS=$(realpath "$1")
project=$(mktemp -d)
trap 'rm -r "$project"' EXIT
cp "$here"/test/* "$project"
cd "$project"
npm install --silent --no-audit --no-fund "$tarball"
npx tsc --noEmit --strict --target es2022 --module nodenext typed.mts
node --test ./*.test.js
