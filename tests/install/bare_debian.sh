#!/usr/bin/env bash
# Shows in a bare Debian 12, made by debootstrap, that the packages and the README's commands need nothing else.
set -euo pipefail

usage() {
    cat <<'TEXT'
Usage, as root: tests/install/bare_debian.sh [OPTION...] packages|source [CTEST_ARG...]
  packages        builds the Debian packages, checks them, installs them, and starts the demo, the window and the example
  source          as a user with sudo, clones the last commit and runs ./run --no-qt, ./run and ./run test
  --mirror URL    of Debian; by default, the one that this machine's apt uses
  --reuse-cache   start from a copy of your compiler cache, which saves half an hour of one core
TEXT
    exit 2
}

# All mounts and processes live in namespaces of their own, so they end with the script however it ends.
if [[ $$ != 1 ]]; then
    ((EUID == 0)) || usage
    exec unshare --mount --pid --fork --kill-child --mount-proc "${BASH_SOURCE[0]}" "$@"
fi

mirror='' reuse_cache=false
while [[ ${1:-} == --* ]]; do
    case $1 in
    --mirror) mirror=${2:-} && shift ;;
    --reuse-cache) reuse_cache=true ;;
    *) usage ;;
    esac
    shift || usage
done
[[ ${1:-} == packages || ${1:-} == source ]] || usage

cd "$(dirname "${BASH_SOURCE[0]}")/../.."
checkout=$PWD
root=$(mktemp -d)
trap 'rm -rf --one-file-system "$root"' EXIT
trap 'exit 130' INT TERM

step() { printf '\n== %s\n' "$*"; }
fail() { echo "FAILED: $*" >&2 && exit 1; }
# The locale is part of the compiler cache's keys.
inside() {
    unshare --mount --mount-proc --root="$root" env -i PATH=/usr/sbin:/usr/bin LANG="${LANG:-C.UTF-8}" HOME=/root "$@"
}
as_caller() { runuser -u "${SUDO_USER:-root}" -- "$@"; }
as_user() { inside runuser -u user -- "$@"; }
apt_install() { inside env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null; }
expect_no_qt() { [[ -z $(find "$root/usr/lib" -name 'libQt*') ]] || fail "Qt was installed"; }
expect_demo() {
    "$@" >"$root/demo.txt"
    grep -E '^Adamic-Adar +0\.[0-9]' "$root/demo.txt" || fail "the demo gave no table"
}

make_root() {
    step "debootstrap"
    ./run install debootstrap git
    # shellcheck disable=SC2016 # apt expands it
    : "${mirror:=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' 'Codename: bookworm' | sed -n 1p)}"
    [[ -n $mirror ]] || fail "apt knows no mirror of Debian 12; name one with --mirror"
    chmod 755 "$root"
    debootstrap --variant=minbase bookworm "$root" "$mirror" | tail -n 1
    cp /etc/hosts "$root/etc/hosts"
    echo force-unsafe-io >"$root/etc/dpkg/dpkg.cfg.d/throwaway"
    echo 'Dpkg::Use-Pty "0";' >"$root/etc/apt/apt.conf.d/no-terminal"
    inside useradd --create-home --shell /bin/bash user
}

check_packages() {
    step "lintian, desktop-file-validate and man"
    ./run install dpkg-dev file lintian desktop-file-utils man-db xvfb xdotool
    rm -f build/packages/*.deb
    as_caller ./run package
    lintian --allow-root --fail-on error,warning build/packages/*.deb
    desktop-file-validate resources/system/edgewise.desktop
    local page warnings
    for page in build/edgewise-cli.1 resources/system/edgewise.1; do
        warnings=$(man --warnings=w -l "$page" 2>&1 >/dev/null)
        [[ -z $warnings ]] || fail "$page: $warnings"
    done
    shellcheck build/edgewise-cli.bash
}

# The X server stays outside the root, so that its own dependencies cannot stand in for the package's.
check_window() {
    local display window loaded part
    read -r display < <(Xvfb -displayfd 1 -screen 0 1400x900x24 2>/dev/null)
    as_user env DISPLAY=":$display" edgewise /home/user/demo.edgewise &
    window=$(DISPLAY=":$display" timeout 120 xdotool search --sync --onlyvisible --name '^demo') ||
        fail "no window showed the project"
    loaded=/proc/$(DISPLAY=":$display" xdotool getwindowpid "${window%%$'\n'*}")/maps
    for part in libqxcb.so libqsvg /Inter; do
        timeout 60 bash -c "until grep -q $part $loaded; do sleep 1; done" || fail "the window did not load $part"
    done
    kill "$(basename "${loaded%/maps}")"
    wait $! || true
}

prove_packages() {
    check_packages
    make_root
    cp build/packages/edgewise-cli_*.deb "$root/tmp/cli.deb"
    cp build/packages/edgewise_*.deb "$root/tmp/window.deb"

    step "edgewise-cli installs without Qt, and runs the demo"
    apt_install /tmp/cli.deb
    expect_no_qt
    expect_demo as_user edgewise-cli demo --project /home/user/demo.edgewise

    step "edgewise installs, exports the demo's figures, and opens its window"
    apt_install /tmp/window.deb
    as_user edgewise /home/user/demo.edgewise --export /home/user/figures
    check_window

    step "the library's example needs only a compiler and CMake"
    apt_install g++ cmake make
    as_user cmake -S /usr/share/doc/edgewise/examples/library -B /home/user/example
    as_user cmake --build /home/user/example
    as_user /home/user/example/evaluate builtin:karate adamic-adar

    step "removing the packages leaves nothing"
    inside apt-get purge -y -qq edgewise edgewise-cli >/dev/null
    [[ -z $(find "$root/usr" "$root/etc" -iname '*edgewise*') ]] || fail "files are left"
}

# The cache's keys depend on ccache's settings, on the path of the sources, and on -Werror.
copy_cache() {
    mkdir -p "$root/home/user/.cache" "$root/home/user/.config/ccache"
    cp -r "$(as_caller ccache -k cache_dir)" "$root/home/user/.cache/ccache"
    local key
    for key in base_dir hash_dir max_size sloppiness; do
        echo "$key = $(as_caller ccache -k $key)"
    done >"$root/home/user/.config/ccache/ccache.conf"
    sed -n 's/^\(EDGEWISE_WARNINGS_AS_ERRORS\):BOOL=\(.*\)/set(\1 \2 CACHE BOOL "")/p' build/CMakeCache.txt \
        >"$root/home/user/defaults.cmake"
}

prove_source() {
    make_root
    apt_install sudo git
    echo 'user ALL=(ALL) NOPASSWD: ALL' >"$root/etc/sudoers.d/user"
    as_caller git bundle create --quiet - HEAD >"$root/home/user/edgewise.bundle"
    mkdir -p "$root$checkout"
    local run=(as_user "$checkout/run")
    if $reuse_cache; then
        copy_cache
        run=(as_user env CMAKE_TOOLCHAIN_FILE=/home/user/defaults.cmake "$checkout/run")
    fi
    inside chown -R user: /home/user "$checkout"
    as_user git -c advice.detachedHead=false clone --quiet /home/user/edgewise.bundle "$checkout"

    step "./run --no-qt"
    expect_demo "${run[@]}" --no-qt
    "${run[@]}" --no-qt package
    compgen -G "$root$checkout/build-cli/packages/edgewise-cli_*.deb" || fail "there is no package of the command line"
    expect_no_qt
    step "./run"
    expect_demo "${run[@]}"
    step "./run test"
    "${run[@]}" test "$@"
}

"prove_$1" "${@:2}"
step "All of it holds."
