# shellcheck shell=bash disable=SC2154,SC2034  # prepare.sh sets `root` and `build`, and portable.sh uses the rest.
# The parts that the steps of portable.sh are made of.

work=$root/build/portable
toolchains=$root/tools/cmake/toolchains
configure=(cmake)
mkdir -p "$work"
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(build_jobs)}

# bake_blobs FOLDER COMMAND... bakes the samples, and the corpus if there is one, with that command.
bake_blobs() {
    local out=$1 navbake=("${@:2}") data=$root/data level
    rm -rf "$out"
    mkdir -p "$out"
    bake() { "${navbake[@]}" "${@:2}" --quiet -o "$out/$1.nav" >/dev/null 2>"$work/bake.log" || ! cat "$work/bake.log"; }
    bake level bake "$data/level.obj" --mode walk,graph --part --jump-down 4 --jump-across 2 --mantle 1.6
    bake station bake "$data/station.obj" --mode fly --cell 1 --radius 2
    bake tube bake "$data/modules/tube.obj" --mode fly --cell 0.5 --radius 1 --part
    bake modules merge "$data/assembly.toml" --mode fly --cell 0.5 --radius 1
    bake yards merge "$root/tests/compat/format1/assets/yards.toml"
    [[ -n ${NAVBAKE_CORPUS:-} ]] || return 0
    for level in dungeon nav_test oasago2 silvercity truck_town zdm2; do
        bake "$level" bake "$NAVBAKE_CORPUS/ground/$level.obj" --mode walk,graph --jump-down 3
    done
    bake hub bake "$NAVBAKE_CORPUS/space/station_hub_A_coll.dae" --mode fly
    bake iss bake "$NAVBAKE_CORPUS/space/issDraco.gltf" --mode fly
    bake building bake "$NAVBAKE_CORPUS/kit/buildingOpen.fbx" --mode fly --part
}

# transcribe COMMAND... runs a build of tests/portable/game/transcript.cpp on those blobs.
transcribe() { (cd "$work/blobs" && "$@" ./*.nav | tr -d '\r'); }

# build_game NAME CMAKE_ARGUMENT... builds tests/portable/game.
build_game() {
    "${configure[@]}" -S "$root/tests/portable/game" -B "$work/$1" -G Ninja -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_CXX_COMPILER_LAUNCHER=ccache -DNAVBAKE_WERROR=ON "${@:2}" >/dev/null
    cmake --build "$work/$1" -- -k 0
}

# check_game FOLDER SUFFIX RUNNER... runs its programs.
check_game() {
    local runner=("${@:3}")
    "${runner[@]}" "$1/after_windows_h$2"
    "${runner[@]}" "$1/game_c$2" "$root/tests/compat/format1/blobs/yard.nav"
    transcribe "${runner[@]}" "$1/transcript$2" | diff "$work/expected.txt" -
    [[ ! -f $1/suites$2 ]] || "${runner[@]}" "$1/suites$2"
}

build_baker() {
    cmake -S "$root" -B "$work/$1" -G Ninja -DNAVBAKE_BAKER=ON -DNAVBAKE_TESTS=OFF -DNAVBAKE_WERROR=ON "${@:2}" >/dev/null
    cmake --build "$work/$1" --target navbake -- -k 0
}

# check_baker NAME RUNNER... compares its bytes with those of the release build.
check_baker() {
    local program=$work/$1/run
    printf '#!/usr/bin/env bash\nexec %s"$@"\n' "$(printf '%q ' "${@:2}" "$work/$1/navbake")" >"$program"
    chmod +x "$program"
    "$root/tests/compat/golden.sh" "$program"
    bake_blobs "$work/$1/blobs" "$program"
    diff -r "$work/blobs" "$work/$1/blobs"
}

# Prints a folder into which the ARM64 builds of the baker's libraries are unpacked. Nothing is installed.
arm64_sysroot() {
    local sysroot=${XDG_CACHE_HOME:-$HOME/.cache}/navbake/arm64 libraries package
    if [[ ! -e $sysroot/complete ]]; then
        local state=$sysroot/apt
        mkdir -p "$state/lists/partial" "$state/archives/partial"
        touch "$state/status"
        local apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o APT::Sandbox::User="$(id -un)"
            -o Dir::State="$state" -o Dir::State::status="$state/status" -o Dir::Cache="$state")
        mapfile -t libraries < <(awk '$1 == "build" && $2 ~ /-dev$/ && $2 !~ /wasm/ { print $2 }' "$root/tools/packages.txt")
        "${apt[@]}" update || return
        "${apt[@]}" install -y --download-only --no-install-recommends libc6-dev "${libraries[@]}" || return
        for package in "$state"/archives/*.deb; do dpkg --extract "$package" "$sysroot"; done
        # A link to /lib must stay inside the folder.
        find "$sysroot" -type l -lname '/*' -printf '%l\0%p\0' | while read -rd '' target && read -rd '' link; do
            ln -sfn "$sysroot$target" "$link"
        done
        # So must the paths in CMake's package files.
        find "$sysroot" -type f -name '*.cmake' -exec sed -i "s#\"/usr\([/\"]\)#\"$sysroot/usr\1#g" {} +
        rm -r "$state"
        touch "$sysroot/complete"
    fi >&2
    echo "$sysroot"
}
