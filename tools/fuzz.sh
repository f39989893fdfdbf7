#!/usr/bin/env bash
# Fuzzes the parsers under the sanitizers: `tools/fuzz.sh [SECONDS [TARGET...]]`, with SECONDS for each target.
# Without arguments, every target gets a short run from a fixed seed.
set -euo pipefail
# shellcheck source=tools/prepare.sh
source "$(dirname "$(readlink -f "$0")")/prepare.sh"
cd "$root"

if (($# > 0)) && [[ ! $1 =~ ^[1-9][0-9]*$ ]]; then
    echo "usage: tools/fuzz.sh [SECONDS [TARGET...]]" >&2
    exit 2
fi
targets=("${@:2}")
((${#targets[@]})) || mapfile -t targets < <(ls tools/fuzz/seeds)

install_packages build fuzz
[[ -f build/fuzz/build.ninja ]] || cmake --preset fuzz >&2
cmake --build build/fuzz --target fuzzer --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(build_jobs)}" >&2
mkdir -p build/fuzz/findings

status=0
for target in "${targets[@]}"; do
    if (($# > 0)); then
        # Timed runs build on what earlier ones found.
        corpus=build/fuzz/corpus/$target
        length=(-max_total_time="$1")
    else
        corpus=build/fuzz/corpus/short
        length=(-seed=1 -runs=10000 -max_total_time=5)
        rm -rf "$corpus"
    fi
    mkdir -p "$corpus"
    log=build/fuzz/$target.log
    if NAVBAKE_FUZZ=$target build/fuzz/tools/fuzz/fuzzer "${length[@]}" -timeout=30 -rss_limit_mb=3072 \
        -artifact_prefix="build/fuzz/findings/$target-" "$corpus" "tools/fuzz/seeds/$target" >"$log" 2>&1; then
        echo "$target: $(tail -n 1 "$log")"
    else
        tail -n 60 "$log"
        echo "$target: FAILED; see $log"
        status=1
    fi
done
exit $status
