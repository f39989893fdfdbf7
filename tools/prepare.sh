# shellcheck shell=bash
# Shared by the scripts in this folder: installs packages and builds. It prints to standard error only.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build/release
must_configure=false

# install_packages GROUP... installs what is missing of those groups of packages.txt.
install_packages() {
    local wanted missing as_root=()
    mapfile -t wanted < <(awk -v groups=" $* " 'NF && index(groups, " " $1 " ") { print $2 }' "$root/tools/packages.txt")
    if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
        [[ -f $build/build.ninja ]] || echo "navbake needs this system's versions of these Debian packages: ${wanted[*]}"
        return
    fi
    mapfile -t missing < <(printf '%s\n' "${wanted[@]}" | grep -vxFf <(
        dpkg-query -W -f '${db:Status-Status} ${Package}\n' "${wanted[@]}" 2>/dev/null | sed -n 's/^installed //p'))
    ((${#missing[@]})) || return 0

    ((EUID == 0)) || as_root=(sudo)
    echo "Installing missing packages${as_root[*]:+ with sudo}: ${missing[*]}"
    local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
    "${apt[@]}" update || true
    if ! "${apt[@]}" install -y --no-install-recommends "${missing[@]}"; then
        echo "Could not install them. As root, run: apt-get install ${missing[*]}"
        return 1
    fi
    must_configure=true
} >&2 </dev/null

# use_conda NAME VERSION puts a program of conda-forge on the PATH, and installs it in the user's cache if need be.
use_conda() {
    local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/navbake/conda/$1-$2
    if [[ ! -s $prefix/conda-meta/history ]]; then
        command -v micromamba >/dev/null || { echo "Install micromamba, which fetches $1 from conda-forge."; return 1; }
        micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "$1=$2" || return
    fi
    export CONDA_PREFIX=$prefix
    PATH=$prefix/bin:$PATH
} >&2 </dev/null

# Version 8 is the last that carries .NET Standard 2.1 with it, so that nothing comes from NuGet.
use_dotnet() {
    use_conda dotnet-sdk 8
    export DOTNET_ROOT=$CONDA_PREFIX/lib/dotnet DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 MSBUILDDISABLENODEREUSE=1
    export DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 UseSharedCompilation=false
    PATH=$DOTNET_ROOT:$PATH
}

# Prints a folder with the headers of the baker's libraries, and without those of this system's C library.
library_headers() {
    local folder=$root/build/library_headers name
    mkdir -p "$folder"
    for name in boost catch2 cereal CGAL CLI draco fast_float flatbuffers fmt hwy meshoptimizer.h mpfr.h nlohmann oneapi \
        pugiconfig.hpp pugixml.hpp recastnavigation spdlog stb tbb toml++ xxhash.h zconf.h zlib.h gmpxx.h \
        "$(g++ -print-multiarch)/gmp.h"; do
        ln -sf "/usr/include/$name" "$folder"
    done
    ln -sf "$build/src/blob/generated/navbake_generated.h" "$folder"
    echo "$folder"
}

# One compiler a core, but no more than fit in memory: a file that uses CGAL takes 2 GB.
build_jobs() {
    awk -v cores="$(nproc)" '/^MemTotal/ { fit = int($2 / 2500000); print (fit < 1 ? 1 : fit < cores ? fit : cores) }' \
        /proc/meminfo
}

# build_target TARGET is silent when there is nothing to do.
build_target() {
    mkdir -p "$build"
    (
        # Scripts that start together take turns.
        flock 9
        cd "$root" || exit
        if $must_configure || [[ ! -f $build/build.ninja ]]; then
            cmake --preset release || exit
        fi
        cmake --build --preset release --target "$1" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(build_jobs)}" 9>&- |
            sed -u '/Re-checking globbed directories/d; /^ninja: no work to do/d'
    ) 9>"$build/.lock"
} >&2 </dev/null
