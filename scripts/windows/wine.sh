# Part of scripts/package: tries an installer under Wine, in a Debian 13 of its own, since Debian 12's is too old.

DEBIAN=$CACHE/wine

fetch_wine() {
    [[ -f $DEBIAN/.done ]] && return
    command -v debootstrap >/dev/null || system_packages debootstrap
    say "fetching Debian 13 and Wine"
    rm -rf "$DEBIAN"
    debootstrap --variant=minbase trixie "$DEBIAN" >&2
    DEBIAN_FRONTEND=noninteractive chroot "$DEBIAN" apt-get install -y -qq --no-install-recommends \
        wine wine64 xvfb xauth fonts-dejavu-core fonts-liberation >&2
    touch "$DEBIAN/.done"
}

# in_debian COMMAND...: its mounts and processes are its own, so none outlives it.
in_debian() {
    unshare --mount --pid --fork --kill-child --mount-proc="$DEBIAN/proc" chroot "$DEBIAN" \
        env -i HOME=/root LANG=C.UTF-8 PATH=/usr/bin:/bin "$@"
}

check_under_wine() {
    if ((EUID != 0)); then
        say "--check needs root, to enter that Debian."
        return 1
    fi
    fetch_wine
    local work=$DEBIAN/check
    rm -rf "$work"
    mkdir -p "$work/shots"
    cp "$1" "$work/setup.exe"
    # The tests come without the source, so they can only import what was installed.
    cp -r tests pyproject.toml scripts/windows/check.sh "$work"
    windows_packages "$work/tools" hypothesis playwright pytest pytest-qt trustme
    # xvfb-run hangs as a namespace's first process, so a shell stays before it, and reaps Wine's orphans.
    in_debian bash -c 'timeout 1h xvfb-run -a -s "-screen 0 1920x1080x24" bash /check/check.sh; exit'
    say "the check passed. Its screenshots are in $work/shots"
}
