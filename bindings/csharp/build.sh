#!/usr/bin/env bash
# Builds the Unity package and the NuGet package, with the runtime for Linux and Windows, and prints their folder.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
# shellcheck source=tools/prepare.sh
source "$here/../../tools/prepare.sh"

out=$root/build/csharp
package=$out/package

# build_plugin NAME FILE CMAKE_ARGUMENT...
build_plugin() {
    cmake -S "$root" -B "$out/$1" -G Ninja -DNAVBAKE_BAKER=OFF -DBUILD_SHARED_LIBS=ON "${@:3}" >/dev/null
    cmake --build "$out/$1" --target navbake_shared --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(build_jobs)}"
    cp "$out/$1/$2" "$package/Plugins"
}

# plugin_settings PLATFORM SYSTEM says where a native library is used: in that player, and in that system's editor.
plugin_settings() {
    sed "s/@PLATFORM@/$1/; s/@SYSTEM@/$2/" "$here/plugin.meta.in"
}

# Unity ignores a file of a packed package that has no .meta file. An id follows from the path, so it never changes.
write_meta_files() {
    local path
    find . -mindepth 1 -name 'Samples~' -prune -o -print | sort | while read -r path; do
        printf 'fileFormatVersion: 2\nguid: %s\n' "$(md5sum <<<"org.navbake.runtime/$path" | cut -c-32)" >"$path.meta"
        [[ ! -d $path ]] || echo "folderAsset: yes" >>"$path.meta"
    done
    plugin_settings Linux64 Linux >>Plugins/libnavbake.so.meta
    plugin_settings Win64 Windows >>Plugins/navbake.dll.meta
}

install_packages build mingw
use_dotnet
{
    rm -rf "$package"
    mkdir -p "$package/Plugins"
    cp -r "$here"/package/* "$package"
    cp "$root/LICENSE" "$package/LICENSE.md"
    build_plugin linux libnavbake.so -DCMAKE_SHARED_LINKER_FLAGS="-s -static-libstdc++ -Wl,--exclude-libs,ALL"
    build_plugin windows navbake.dll --toolchain "$root/tools/cmake/toolchains/mingw.cmake" \
        -DHWY_INCLUDE_DIR="$(library_headers)" -DCMAKE_SHARED_LINKER_FLAGS="-s -static"
    (cd "$package" && write_meta_files)
    tar -czf "$out/org.navbake.runtime-0.1.0.tgz" -C "$out" package

    dotnet pack "$here" --nologo --verbosity quiet --source "$out" --artifacts-path "$out/artifacts" --output "$out" \
        -p:NativeFolder="$package/Plugins"
} >&2
echo "$out"
