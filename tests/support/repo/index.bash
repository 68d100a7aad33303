# A stand-in for AMD's index on loopback, and machines to ask it about.
# shellcheck disable=SC2034,SC2154
SERVERS=()

# use_index FOLDER: the index is to be FOLDER/www, and nothing is to reach past loopback.
use_index() {
    WORK=$1 WWW=$1/www MACHINE=$1/machine
    mkdir -p "$WWW"
    unset {http,https,all,no}_proxy {HTTPS,ALL,NO}_PROXY SSL_CERT_FILE SSL_CERT_DIR CURL_CA_BUNDLE
    export XDG_CACHE_HOME=$WORK/cache TMPDIR=$WORK/tmp
    mkdir -p "$TMPDIR"
}

stop_servers() {
    for server in "${SERVERS[@]}"; do
        kill "$server"
        wait "$server" || true
    done
    SERVERS=()
}

# serve [OPTION...]: starts server.py. Sets PORT, URL and LOG.
serve() {
    LOG=$(mktemp "$WORK/log.XXXXXX")
    python3 -S "$(dirname "${BASH_SOURCE[0]}")/server.py" "$WWW" "$@" >>"$LOG" 3>&- &
    SERVERS+=($!)
    until read -r PORT <"$LOG"; do
        kill -0 $! || return
        sleep 0.02
    done
    URL=http://127.0.0.1:$PORT/
    [[ $* != *--certificate* ]] || URL=https://127.0.0.1:$PORT/
}

# serve_with_nginx: its own listings, over HTTPS, from an authority that is trusted. Sets URL.
serve_with_nginx() {
    export CURL_CA_BUNDLE=$WORK/certificate
    make_certificate "$CURL_CA_BUNDLE"
    PORT=$(python3 -S -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
    URL=https://127.0.0.1:$PORT/amdgpu-install/
    put "$WORK/nginx.conf" 'daemon off; master_process off; pid pid; events {} http { access_log off;' \
        {client_body,proxy,fastcgi,uwsgi,scgi}'_temp_path spool;' \
        "server { listen 127.0.0.1:$PORT ssl; ssl_certificate certificate; ssl_certificate_key certificate;" \
        'location /amdgpu-install/ { alias www/; autoindex on; } } }'
    nginx -p "$WORK" -c nginx.conf -e "$WORK/nginx.log" 3>&- &
    SERVERS+=($!)
    until [ -s "$WORK/pid" ]; do
        kill -0 $! || return
        sleep 0.02
    done
}

# requests PATTERN: how many lines of the server's log match.
requests() {
    tail -n +2 "$LOG" | grep -c -e "$1" || true
}

# make_certificate FILE [ADDRESS]: a self-signed one, with its key.
make_certificate() {
    openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=test \
        -addext "subjectAltName=IP:${2-127.0.0.1}" -keyout "$1.key" -out "$1" 2>/dev/null
    cat "$1.key" >>"$1"
}

# machine ID VERSION [LINE...]: a root with that os-release and a Radeon RX 7900 XTX.
machine() {
    local gpu=$MACHINE/sys/bus/pci/devices/0000:03:00.0
    put "$MACHINE/etc/os-release" "ID=$1" "VERSION_ID=$2" "PRETTY_NAME=\"$1 $2\"" "${@:3}"
    put "$MACHINE/proc/sys/kernel/osrelease" 6.8.0-41-generic
    put "$MACHINE/etc/passwd" root:x:0:0::/root:/bin/bash
    put "$MACHINE/proc/self/status" $'Uid:\t0\t0\t0\t0' $'Gid:\t0\t0\t0\t0' $'Groups:\t'
    put "$gpu/vendor" 0x1002
    put "$gpu/device" 0x744c
    put "$gpu/class" 0x030000
}

noble() {
    machine ubuntu 24.04 ID_LIKE=debian VERSION_CODENAME=noble UBUNTU_CODENAME=noble
}

# list DIRECTORY:VERSION...: gives each an empty installer for noble.
list() {
    for release; do
        put "$WWW/${release%:*}/ubuntu/noble/amdgpu-install_${release#*:}-1_all.deb"
    done
}

# package_tree SOURCE_FILE LINE...: starts a package in $TREE.
package_tree() {
    TREE=$(mktemp -d "$WORK/tree.XXXXXX")
    chmod 755 "$TREE"
    put "$TREE/usr/bin/amdgpu-install" '#!/bin/sh' 'exit 1'
    chmod 755 "$TREE/usr/bin/amdgpu-install"
    put "$TREE/$1" "${@:2}"
}

# pack_deb FILE NAME VERSION [COMPRESSION]: packs $TREE.
pack_deb() {
    put "$TREE/DEBIAN/control" "Package: $2" "Version: $3" 'Architecture: all' \
        'Maintainer: Advanced Micro Devices (stand-in)' 'Description: a stand-in'
    chmod 755 "$TREE/DEBIAN"
    mkdir -p "$(dirname "$1")"
    dpkg-deb --root-owner-group "-Z${4-gzip}" -b "$TREE" "$1" >/dev/null
}

# ask COMMAND [OPTION...]: runs it for $MACHINE against the index at $URL.
ask() {
    "$ROCDOCTOR" "$1" --root "$MACHINE" --index-url "${URL:?}" "${@:2}"
}
