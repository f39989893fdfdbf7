#!/usr/bin/env bash
# Prints the figures of docs/benchmarks.md, each beside its peer: `tools/bench.sh CORPUS [flight|ground|speed|runtime|merge]...`
set -euo pipefail
# shellcheck source=tools/prepare.sh
source "$(dirname "$(readlink -f "$0")")/prepare.sh"

corpus=${1:-${NAVBAKE_CORPUS:-}}
if [[ ! -d $corpus ]]; then
    echo "Skipped: name the corpus folder, or set NAVBAKE_CORPUS. docs/benchmarks.md lists what it holds." >&2
    exit 2
fi
names=("${@:2}")
((${#names[@]})) || names=(flight ground speed runtime merge)

install_packages build test
for name in "${names[@]}"; do build_target "bench_$name"; done
for name in "${names[@]}"; do
    printf '\n## %s\n\n' "$name"
    case $name in
        ground | speed | runtime) "$build/tools/bench/bench_$name" "$corpus"/ground/*.obj ;;
        *) "$build/tools/bench/bench_$name" "$corpus" ;;
    esac
done
