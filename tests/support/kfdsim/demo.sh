#!/usr/bin/env bash
# What `make demo` shows: rocdoctor and AMD's real runtime on simulated GPUs. It changes only a
# scratch home folder.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
build=$(cd "$here/../../../build" && pwd)

if [ "${1-}" != --inside ]; then
    [ -e "$build/rocm/ready" ] || { echo "The demo needs a HIP runtime, and none could be had." >&2 && exit 1; }
    "$build/kfdsim" true || { echo "The demo needs root or user namespaces." >&2 && exit 1; }
    home=$(mktemp -d)
    trap 'rm -rf "$home"' EXIT
    runtime=$(readlink -f "$build/rocm/lib")
    echo "# The user's own settings." >"$home/.bashrc"
    "$here/build-library.sh" gfx1030 "$runtime" "$home/libmodel.so"
    cd "$home"
    for scene in gfx1030:healthy gfx1032:repair; do
        env -i HOME="$home" SHELL=/bin/bash PATH="$build:/usr/bin:/bin" TERM="${TERM:-dumb}" \
            NO_COLOR="${NO_COLOR-}" LD_LIBRARY_PATH="$runtime" \
            "$build/kfdsim" --gpu "${scene%:*}" "$here/demo.sh" --inside "${scene#*:}"
    done
    exit
fi

# show STATUS COMMAND...: runs the command, which must end with that status.
show() {
    local status=0
    printf '\n$ %s\n' "${*:2}"
    "${@:2}" || status=$?
    [ "$status" = "$1" ] || { echo "The demo expected exit status $1, and got $status." >&2 && exit 1; }
}

healthy() {
    echo "== A simulated Radeon RX 6800 XT, on which ROCm works"
    show 0 rocdoctor check --strict
    show 0 rocdoctor smoke --strict
}

repair() {
    printf '\n== A simulated Radeon RX 6600, and a library that has code for gfx1030 only\n'
    if rocdoctor smoke --app libmodel.so >/dev/null; then
        echo "This system's HIP runtime is patched to accept that, so there is nothing to repair."
        return
    fi
    show 1 rocdoctor check --app libmodel.so
    show 0 rocdoctor fix --app libmodel.so --yes
    show 0 cat .bashrc
    (
        show 0 source ./.bashrc
        show 0 rocdoctor smoke --app libmodel.so --strict
    )
    show 0 rocdoctor undo --yes
    show 0 cat .bashrc
    printf '\n== The same, on a GPU that computes wrongly: the override is not kept\n'
    show 1 env KFDSIM_FAULT=corrupt rocdoctor fix --app libmodel.so --yes
    show 0 cat .bashrc
}

# Root's journal of fixes is in /var/lib. This mount is private to the simulated machine.
[ "$(id -u)" != 0 ] || mount -t tmpfs demo /var/lib
"$2"
