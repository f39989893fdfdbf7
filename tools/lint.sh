#!/usr/bin/env bash
# Runs clang-format, shellcheck, flake8, ESLint, tsc and clang-tidy on all code, or on some: `tools/lint.sh src/walk`.
# shellcheck disable=SC2317  # xargs calls the functions
set -euo pipefail
# shellcheck source=tools/prepare.sh
source "$(dirname "$(readlink -f "$0")")/prepare.sh"

paths=(src tests tools bindings)
(($# == 0)) || mapfile -t paths < <(realpath --relative-to="$root" "$@")
cd "$root"
install_packages build test lint
build=$root/build/lint
cmake --preset lint >/dev/null
cmake --build "$build" --target navbake_schema_header >/dev/null

export build passes=${XDG_CACHE_HOME:-$HOME/.cache}/navbake/tidy
mkdir -p "$passes"

# A hash of all that decides what clang-tidy says of these files.
fingerprint() {
    {
        clang-tidy --version | grep version
        { g++ -MM -MG -nostdinc -Isrc -Itests -Itools "$@" 2>/dev/null || true; } | tr ' ' '\n' | sort -u |
            while read -r file; do [[ ! -f $file ]] || sha1sum "$file"; done
        sha1sum .clang-tidy tools/lint.sh schemas/* "$@"
    } | sha1sum | cut -c-40
}

# Nearly all of clang-tidy's time goes on library headers, so neighbouring files are checked as one unit.
# They may belong to two targets, so the unit gets the flags of both. A unit that fails is judged again in halves.
tidy() {
    local pass output file others=("--extra-arg=-I$PWD/"{src,tests})
    pass=$passes/$(fingerprint "$@")
    [[ ! -e $pass ]] || return 0
    (($# == 1)) || others+=(--checks=-bugprone-suspicious-include --extra-arg=-fexceptions)
    for file in "${@:2}"; do others+=(--extra-arg=-include "--extra-arg=$PWD/$file"); done
    if ! output=$(clang-tidy -p "$build" --quiet --extra-arg=-Wno-everything --extra-arg=-Wcomma \
        --header-filter="^$PWD/(src|tests|tools|build/lint/include)/" "${others[@]}" "$1" 2>&1); then
        if (($# == 1)); then
            echo "$output"
            return 1
        fi
        local half=$(($# / 2)) status=0
        tidy "${@:1:half}" || status=1
        tidy "${@:half+1}" || status=1
        ((status == 0)) || return 1
    fi
    touch "$pass"
}
export -f fingerprint tidy

# Prints a line for each unit: up to eight sources of one folder. The benchmarks each have a main function.
# portable.sh checks the Windows side, which needs the headers of MinGW.
units() {
    find "${paths[@]}" -name '*.cpp' -not -path '*/compat/*' -not -path '*/windows/*' -printf '%h %p\n' |
        LC_ALL=C sort | awk '
        NR > 1 && ($1 != folder || count == 8 || folder == "tools/bench") { print unit; unit = ""; count = 0 }
        { folder = $1; unit = unit (count++ ? " " : "") $2 }
        END { if (count) print unit }'
}

status=0
find "${paths[@]}" \( -name '*.cpp' -o -name '*.hpp' -o -name '*.h' \) -print0 |
    xargs -0 -r -n 32 -P "$(nproc)" clang-format --dry-run --Werror || status=1
find .ci/run tests tools bindings -type f \( -name '*.sh' -o -name run \) -print0 | xargs -0 shellcheck -x || status=1
find "${paths[@]}" -name '*.py' -print0 | xargs -0 -r flake8 || status=1
# A Node.js from elsewhere than Debian does not look where Debian keeps ESLint's modules.
find "${paths[@]}" \( -name '*.js' -o -name '*.mjs' \) -print0 |
    NODE_PATH=/usr/share/nodejs xargs -0 -r eslint --format unix || status=1
find "${paths[@]}" -name tsconfig.json -print0 | xargs -0 -r -n 1 tsc --project || status=1
units | xargs -r -L 1 -P "${CMAKE_BUILD_PARALLEL_LEVEL:-$(build_jobs)}" bash -c 'tidy "$@"' tidy || status=1
exit $status
