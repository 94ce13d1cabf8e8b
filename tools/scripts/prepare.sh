# shellcheck shell=sh
# Shared by tools/demo, tools/test and .ci/run, which call it from the project's root: installing and building.

build=${SIMT_BUILD:-build}
missing=

# need PACKAGE COMMAND...: the Debian package is missing if the command fails.
need() {
    package=$1
    shift
    "$@" >/dev/null 2>&1 || missing="$missing $package"
}

compiles_c() {
    echo '#include <stdio.h>' | ${CC:-cc} -E -
}

need_build_tools() {
    need build-essential compiles_c
    need python3 python3 --version
    need meson meson --version
    need ninja-build ninja --version
}

need_test_tools() {
    need_build_tools
    need g++ c++ --version
    need pkg-config pkg-config --version
    need check pkg-config --exists check
}

# Prints what must stand before a command to run it as root, or fails if that cannot be had.
root_prefix() {
    [ "$(id -u)" = 0 ] && return
    command -v sudo >/dev/null && { sudo -n true 2>/dev/null || { [ -t 0 ] && sudo -v; }; } && echo sudo
}

install_missing() {
    [ -n "$missing" ] || return 0
    if command -v apt-get >/dev/null && prefix=$(root_prefix); then
        echo "Installing:$missing"
        # One unreachable repository should not stop us, so only the second command counts.
        $prefix apt-get update -qq || true
        # shellcheck disable=SC2086
        if $prefix env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends $missing >/dev/null
        then
            missing=
            return
        fi
    fi
    echo "Some packages are missing. On Debian or Ubuntu, you or an administrator can install them with" >&2
    echo "    sudo apt-get install$missing" >&2
    echo "docs/install.md covers other systems, and building without root." >&2
    exit 2
}

# configure [MESON_OPTION...]: also notices new packages, and a build folder that was made somewhere else.
configure() {
    again=
    [ -f "$build/build.ninja" ] && again=--reconfigure
    meson setup $again "$build" "$@" >/dev/null 2>&1 && return
    [ -d "$build/meson-private" ] && again=--wipe
    meson setup $again "$build" "$@"
}
