# shellcheck shell=bash
# Shared by the tests in this folder. Each runs in a scratch folder, with navbake on the PATH.

here=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
root=$here/../..
scratch=$(mktemp -d)
# A test that starts daemons gives this a body.
stop() { :; }
trap 'stop; cd /; rm -rf "$scratch"' EXIT
cd "$scratch" || exit

# expect WHAT ACTUAL WANTED
expect() {
    [[ $2 == "$3" ]] || { echo "$1: got '$2', but expected '$3'" >&2 && exit 1; }
}

# wait_for COMMAND... gives up after a minute.
wait_for() {
    local limit=$((SECONDS + 60))
    until "$@"; do
        ((SECONDS < limit)) || { echo "Waited in vain for: $*" >&2 && exit 1; }
        sleep 0.05
    done
}

same_blobs() { diff -r --exclude=.navbake "$1" "$2"; }

# write_world FOLDER SIDE TILE writes a square of hills and houses, as a file for each tile. Both are in metres.
write_world() {
    mkdir -p "$1"
    awk -v folder="$1" -v side="$2" -v tile="$3" -f "$here/world.awk"
}

# write_assets FOLDER copies the samples, with an assembly of baked parts and names that a shell would misread.
write_assets() {
    mkdir -p "$1/odd names"
    cp -r "$root"/data/{level.obj,assembly.toml,modules} "$1"
    cp "$root/data/level.obj" "$1/odd names/it's \$(a) \"cave\" 100%.obj"
    cp "$root/data/level.obj" "$1/odd names/höhle.obj"
    echo 'radius = 0.6' >"$1/odd names/navbake.toml"
    echo 'part = true' >"$1/modules/navbake.toml"
    sed 's/\.obj"/.nav"/' "$root/data/assembly.toml" >"$1/baked_parts.toml"
}
