#!/usr/bin/env bash
# Prints the figures of docs/benchmarks.md, each beside its peer: `tools/bench.sh CORPUS [NAME]...`
set -euo pipefail
# shellcheck source=tools/prepare.sh
source "$(dirname "$(readlink -f "$0")")/prepare.sh"

corpus=${1:-${NAVBAKE_CORPUS:-}}
if [[ ! -d $corpus ]]; then
    echo "Skipped: name the corpus folder, or set NAVBAKE_CORPUS. docs/benchmarks.md lists what it holds." >&2
    exit 2
fi
names=("${@:2}")
((${#names[@]})) || names=(ground speed rebake flight scale growth runtime search merge world_ground world_flight crowds sectors batch npm)

install_packages build test
build_target all
for name in "${names[@]}"; do
    printf '\n## %s\n\n' "$name"
    case $name in
        ground | speed | rebake | runtime) "$build/tools/bench/bench_$name" "$corpus"/ground/*.obj ;;
        scale | growth | batch | npm) "$root/tools/bench/$name.sh" "$build/navbake" "$corpus" ;;
        *) "$build/tools/bench/bench_$name" "$corpus" ;;
    esac
done
