#!/usr/bin/env bats
# `rocdoctor changes`, on what real package managers recorded.
# shellcheck disable=SC2030,SC2031
load common
load machines

RECORDS=$TOP/tests/support/history
STORY='downgraded rocblas 7.2.0-1 6.4.1-1
removed hip-runtime-amd 6.4.1-1 null
reinstalled rocblas 7.2.0-1 7.2.0-1
upgraded rocblas 6.4.1-1 7.2.0-1'

setup() {
    export TZ=UTC
    ROOT=$BATS_TEST_TMPDIR/root
    LOG=$ROOT/var/log/dpkg.log
    mkdir -p "$ROOT/var/log"
    put "$ROOT/etc/passwd" "user:x:$(id -u):$(id -g)::/home/user:/bin/sh"
}

changes() {
    run -0 --separate-stderr "$ROCDOCTOR" changes --root "$ROOT" --format json "$@"
}

listed() {
    json '.changes[] | "\(.kind) \(.name) \(.from) \(.to)"'
}

# upgrade DATE FROM TO: a line of dpkg's log.
upgrade() {
    echo "$1 09:00:00 upgrade rocblas:amd64 $2 $3"
}

dpkg_in_root() {
    PATH=$PATH:/usr/sbin:/sbin dpkg --force-not-root --root "$ROOT" --log "$LOG" "$@" >/dev/null 2>&1
}

# dpkg_install NAME VERSION
dpkg_install() {
    local folder=$BATS_TEST_TMPDIR/deb
    put "$folder/DEBIAN/control" "Package: $1" "Version: $2" 'Architecture: all' 'Maintainer: a' 'Description: a'
    chmod 755 "$folder/DEBIAN"
    dpkg-deb -Znone -b "$folder" "$folder.deb" >/dev/null 2>&1
    dpkg_in_root -i "$folder.deb"
}

@test "real dpkg's log tells each kind of change, and only of the GPU stack" {
    mkdir -p "$ROOT"/var/lib/dpkg/{updates,info}
    : >"$ROOT/var/lib/dpkg/status"
    for package in cowsay=1 {hip-runtime-amd,rocblas}=6.4.1-1 rocblas=7.2.0-1 rocblas=7.2.0-1; do
        dpkg_install "${package%=*}" "${package#*=}"
    done
    dpkg_in_root --purge hip-runtime-amd
    dpkg_install rocblas 6.4.1-1
    changes
    [ "$(listed)" = "$STORY"$'\ninstalled rocblas null 6.4.1-1\ninstalled hip-runtime-amd null 6.4.1-1' ]
}

@test "pacman's and zypper's logs tell the same story" {
    cp "$RECORDS/pacman.log" "$ROOT/var/log"
    TZ=Asia/Tokyo changes
    [ "$(listed | head -n 4)" = "$STORY" ]
    [ "$(json '.changes[0].time, (.changes | length), .problems[]' | xargs)" = "2026-12-25T13:44:41Z 6" ]
    rm "$ROOT/var/log/pacman.log"
    mkdir "$ROOT/var/log/zypp"
    xz <"$RECORDS/zypp-history" >"$ROOT/var/log/zypp/history-20261226.xz"
    changes
    [ "$(listed | head -n 3)$(json '.problems[]')" = "$(tail -n 3 <<<"$STORY")" ]
}

@test "so does dnf's history, while its last changes are still in SQLite's log" {
    local database
    for database in dnf4:var/lib/dnf/history dnf5:usr/lib/sysimage/libdnf5/transaction_history; do
        rm -rf "$ROOT/var/lib"
        mkdir -p "$(dirname "$ROOT/${database#*:}")"
        python3 -c 'import os, sqlite3, sys
database = sqlite3.connect(sys.argv[1])
database.executescript("PRAGMA journal_mode = WAL;" + sys.stdin.read())
os._exit(0)' "$ROOT/${database#*:}.sqlite" <"$RECORDS/${database%:*}.sql"
        changes
        [ "$(listed | head -n 4)$(json '.problems[]')" = "$STORY" ]
        [ "$(json '.changes | length')" = 6 ]
    done
}

@test "an environment has micromamba's history and the dates of pip's packages" {
    local site=$ROOT/env/lib/python3.12/site-packages
    put "$ROOT/env/bin/python3"
    put "$site/torch-2.9.1+rocm6.4.dist-info/INSTALLER" pip
    put "$site/requests-2.0.dist-info/INSTALLER" pip
    touch -d 2026-01-02 "$site"/*
    mkdir "$ROOT/env/conda-meta"
    cp "$RECORDS/conda-history" "$ROOT/env/conda-meta/history"
    put "$BATS_TEST_TMPDIR/rules/a.ini" '[change-topic site]' 'in-environments = libzlib tzdata'
    changes --app /env --rules "$BATS_TEST_TMPDIR/rules"
    [ "$(listed)" = 'removed tzdata 2026c null
upgraded libzlib 1.2.13 1.3.2
installed libzlib null 1.2.13
installed tzdata null 2026c
installed torch null 2.9.1+rocm6.4' ]
    [ "$(json '.changes[-1] | .time + .environment')" = 2026-01-02T00:00:00Z/env ]
}

@test "rotated and compressed logs and kernels are merged by time, from --since on" {
    upgrade 2025-04-01 4 5 >"$LOG"
    upgrade 2025-03-01 3 4 >"$LOG.1"
    upgrade 2025-02-01 2 3 | gzip >"$LOG.2.gz"
    upgrade 2025-01-01 1~rc1-1 1-1 | zstd -q >"$LOG.10.zst"
    mkdir -p "$ROOT/lib/modules/6.14.0/kernel"
    touch -d 2025-03-15 "$ROOT/lib/modules/6.14.0/kernel"
    changes
    [ "$(json '.changes[].to' | xargs) $(json '.changes[-1].kind')" = "5 6.14.0 4 3 1-1 upgraded" ]
    changes --since 2025-03-01
    [ "$(json '.changes[].to' | xargs)" = "5 6.14.0 4" ]
    run -0 "$ROCDOCTOR" changes --root "$ROOT" --since 0d
    [ "$output" = "No change to the GPU stack is on record since 0d." ]
    for date in yesterday 2025-02-30 -1d; do
        run -2 "$ROCDOCTOR" changes --root "$ROOT" --since="$date"
        [[ $output == *"--since takes a date"*"$date"* ]]
    done
}

@test "a damaged, huge or foreign log is read as far as it goes, and named" {
    { upgrade 2025-05-01 5 $'6\e[2J' && head -c 100 /dev/zero && upgrade 2025-06-01 6 7; } >"$LOG"
    { upgrade 2025-04-01 4 5 && seq -f '2025-04-01 09:00:00 status %g' 90000; } | gzip | head -c 100000 >"$LOG.1.gz"
    truncate -s 1G "$LOG.2"
    upgrade 2025-03-01 3 4 >>"$LOG.2"
    echo '<html>' >"$LOG.3"
    mkfifo "$LOG.4"
    changes
    [ "$(json '.changes[].from' | xargs)" = "6 5 4 3" ]
    for name in 'log: 1 of' 'log.1.gz: ' 'log.2: only its last 32 MiB' 'log.3: 1 of' 'log.4: '; do
        [[ $(json '.problems[]') == *"$name"* ]]
    done
    run -0 "$ROCDOCTOR" changes --root "$ROOT"
    [[ $output == *'\x1b[2J'*"may be incomplete"* ]]
}

evidence() {
    run -1 --separate-stderr "$ROCDOCTOR" check --format json "$@"
    json '.findings[0].evidence[-1]'
}

@test "an error quotes the removal behind it, in a capture too" {
    local said='On 2025-01-02, comgr 3.0 was removed, together with rocblas.'
    copy_machine install-comgr-missing
    put "$ROOT/var/log/dpkg.log" '2025-01-02 09:00:00 remove '{comgr:amd64,rocblas:amd64,cowsay:all}' 3.0 <none>'
    [ "$(evidence --root "$ROOT")" = "$said" ]
    run "$ROCDOCTOR" capture --root "$ROOT" -o "$BATS_TEST_TMPDIR/a.tar.gz"
    [ "$(evidence --from "$BATS_TEST_TMPDIR/a.tar.gz")" = "$said" ]
}

@test "an error quotes a recent change of the part that can cause it, and no other" {
    local day
    day=$(date -d '3 days ago' +%F)
    copy_machine install-upgraded-under-the-program
    put "$ROOT/var/log/dpkg.log" "$(upgrade 2020-01-01 6.4 7.2)" "$day 10:00:00 upgrade libgl1-mesa-dri:amd64 24 25"
    [[ $(evidence --root "$ROOT" --for llama.cpp) != "On "* ]]
    upgrade "$day" 6.4 7.2 >>"$ROOT/var/log/dpkg.log"
    [ "$(evidence --root "$ROOT" --for llama.cpp)" = "On $day, rocblas was upgraded from 6.4 to 7.2." ]
}

@test "a program that is left on the CPU quotes the removal of its back end" {
    local day
    day=$(date -d yesterday +%F)
    copy_machine healthy-ubuntu
    cp "$ROOT/opt/rocm-6.4.1/bin/rocminfo" "$ROOT/usr/bin/llama-server"
    put "$ROOT/var/log/dpkg.log" "$day 09:00:00 remove "{libggml0-backend-hip,libamdhip64-6}':amd64 1 <none>'
    run -0 --separate-stderr "$ROCDOCTOR" check --root "$ROOT" --format json
    [ "$(json '.findings[] | select(.id == "app.on-cpu") | .evidence[-1]')" = \
        "On $day, libggml0-backend-hip 1 was removed, together with libamdhip64-6." ]
}
