#!/usr/bin/env bash
# Builds the npm package, and prints the path of its tarball.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
# shellcheck source=tools/prepare.sh
source "$here/../../tools/prepare.sh"

out=$root/build/js
package=$out/package
install_packages build npm
command -v npm >/dev/null || install_packages node
{
    cmake -S "$here" -B "$out" -G Ninja --toolchain "$root/tools/cmake/toolchains/wasi.cmake" \
        -DCMAKE_BUILD_TYPE=MinSizeRel -DCMAKE_CXX_COMPILER_LAUNCHER=ccache -DNAVBAKE_WERROR=ON >/dev/null
    cmake --build "$out" --target queries live --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(build_jobs)}"

    rm -rf "$package"
    mkdir "$package"
    cp -r "$here"/{package.json,README.md,src,example} "$root/LICENSE" "$package"
    for module in queries.wasm live.wasm; do
        wasm-opt -O2 --enable-{bulk-memory,nontrapping-float-to-int,sign-ext,reference-types} \
            "$out/$module" -o "$package/src/$module"
    done
    tsc --project "$here" --noEmit false --declaration --emitDeclarationOnly --outDir "$package/types"
} >&2
echo "$out/$(npm pack "$package" --silent --pack-destination "$out")"
