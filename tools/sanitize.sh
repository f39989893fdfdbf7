#!/usr/bin/env bash
# Runs the tests of runtime, world, agents and merge under the sanitizers: `tools/sanitize.sh [sanitize] [thread]`.
set -euo pipefail
# shellcheck source=tools/prepare.sh
source "$(dirname "$(readlink -f "$0")")/prepare.sh"
cd "$root"

presets=("$@")
((${#presets[@]})) || presets=(sanitize thread)

# These folders only prepare the tests' input. Without sanitizers they come from the compiler cache.
baker="annotate;fly;graph;hull;pipeline;scene;voxel;walk"

install_packages build
for preset in "${presets[@]}"; do
    cmake --preset "$preset" -DNAVBAKE_UNSANITIZED="$baker" >/dev/null
    cmake --build --preset "$preset" --target test_runtime test_merge test_world test_agents \
        --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(build_jobs)}"
    # Of the long tests of world and agents, only those with threads are worth ThreadSanitizer's time.
    [[ $preset == thread ]] && topic='.*thread' || topic=
    ctest --preset "$preset" --parallel "$(nproc)" --timeout 900 --no-tests=error \
        -R "^(runtime|merge):|^(world|agents):$topic"
done
