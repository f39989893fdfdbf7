#!/usr/bin/env bash
# Builds and tests for other machines and languages: `tools/portable.sh [STEP...]`, or every step.
# docs/engines.md says what each does. With NAVBAKE_CORPUS, its levels are baked and queried too.
# shellcheck disable=SC2317  # The steps are called by name.
set -euo pipefail
# shellcheck source=tools/prepare.sh
source "$(dirname "$(readlink -f "$0")")/prepare.sh"
# shellcheck source=tools/portable/kit.sh
source "$root/tools/portable/kit.sh"

# As a game might build it: one shared library, without Highway, and with flags that would change the answers.
step_shared() {
    build_game shared -DBUILD_SHARED_LIBS=ON -DNAVBAKE_HIGHWAY=OFF -DCMAKE_CXX_FLAGS=-march=native
    check_game "$work/shared" ""
}

step_clang() {
    # Clang 19 refuses the headers of CGAL 5.5, so the baker takes Debian's default.
    install_packages fuzz
    build_baker clang-baker -DCMAKE_CXX_COMPILER=clang++
    check_baker clang-baker
    build_game clang -DCMAKE_C_COMPILER=clang-19 -DCMAKE_CXX_COMPILER=clang++-19 -DLIBRARY_HEADERS="$(library_headers)"
    check_game "$work/clang" ""
}

step_windows() {
    install_packages lint mingw
    local library
    library=$(x86_64-w64-mingw32-g++-posix -print-file-name=include/c++)
    clang-tidy --quiet --header-filter=src/support/platform "$root"/src/support/platform/windows/*.cpp -- \
        --target=x86_64-w64-mingw32 -std=c++20 "-I$root/src" "-isystem$library"{,/x86_64-w64-mingw32}
    export WINEPREFIX=$work/wine WINEDEBUG=-all LC_ALL=C.UTF-8
    build_game windows --toolchain "$toolchains/mingw.cmake" -DBUILD_SHARED_LIBS=ON -DLIBRARY_HEADERS="$(library_headers)"
    cp "$work/windows/_deps/navbake-build/navbake.dll" "$work/windows"
    check_game "$work/windows" .exe wine
}

step_arm64() {
    install_packages arm64
    QEMU_LD_PREFIX=$(arm64_sysroot)
    export QEMU_LD_PREFIX
    local toolchain=(--toolchain "$toolchains/arm64.cmake" -DCMAKE_SYSROOT="$QEMU_LD_PREFIX"
        -DCMAKE_CXX_STANDARD_LIBRARIES="$work/spawn_in_qemu.o")
    aarch64-linux-gnu-g++ -Wall -Werror -c "$root/tools/portable/spawn_in_qemu.cpp" -o "$work/spawn_in_qemu.o"
    build_baker arm64-baker "${toolchain[@]}"
    check_baker arm64-baker qemu-aarch64
    build_game arm64 "${toolchain[@]}" -DLIBRARY_HEADERS="$(library_headers)"
    check_game "$work/arm64" "" qemu-aarch64
}

step_emscripten() {
    use_conda emscripten 4.0.9
    # conda-forge pairs it with a wasm-opt that is too old for it, and -O0 links without that.
    local link=(-O0 -sNODERAWFS -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=4MB -sEXIT_RUNTIME)
    configure=(emcmake cmake)
    build_game emscripten -DCMAKE_CXX_FLAGS=-fwasm-exceptions -DCMAKE_EXE_LINKER_FLAGS="${link[*]}" \
        -DLIBRARY_HEADERS="$(library_headers)"
    check_game "$work/emscripten" .js node
}

step_npm() { "$root/bindings/js/test.sh" "$work/blobs"; }
step_csharp() { "$root/bindings/csharp/test.sh" "$work/blobs"; }

steps=("$@")
((${#steps[@]})) || steps=(shared clang windows arm64 emscripten npm csharp)
for step in "${steps[@]}"; do
    declare -F "step_$step" >/dev/null || { echo "There is no step '$step'." >&2; exit 2; }
done

install_packages build
build_target navbake
build_target transcript
bake_blobs "$work/blobs" "$build/navbake"
transcribe "$build/tests/portable/transcript" >"$work/expected.txt"
for step in "${steps[@]}"; do
    ("step_$step")
    echo "$step: passed; $SECONDS s so far"
done
