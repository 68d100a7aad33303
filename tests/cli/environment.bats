#!/usr/bin/env bats
# Whose environment is judged, against real shells, sudo and processes.
load common
load machines

setup() {
    export HOME=$BATS_TEST_TMPDIR/home
    mkdir "$HOME"
}

teardown() {
    [ -z "${SLEEPER-}" ] || kill "$SLEEPER"
}

# fact KIND FILTER
fact() {
    json ".facts.$1.records[] | $2"
}

# origin SHELL: starts it as a person would, and prints what rocdoctor says of HSA_XNACK there.
origin() {
    local shell
    shell=$(command -v "$1") || skip "needs $1"
    run -0 --separate-stderr env -i HOME="$HOME" SHELL="$shell" TERM=dumb ASAN_OPTIONS="$ASAN_OPTIONS" \
        setsid -w "$shell" -ic "$ROCDOCTOR facts --format json" </dev/null
    ORIGIN=$(fact variable 'select(.name == "HSA_XNACK") | "\(.value) \(.file):\(.line)"')
}

@test "bash: the line that really won" {
    put "$HOME/.bashrc" 'export HSA_XNACK=0' '[ -f ~/.gpu ] && . ~/.gpu' 'if false; then export HSA_XNACK=2; fi'
    put "$HOME/.gpu" '# export HSA_XNACK=1' "declare -x HSA_XNACK='1'"
    origin bash
    [ "$ORIGIN" = "1 $HOME/.gpu:2" ]
}

@test "zsh: ZDOTDIR" {
    put "$HOME/.zshenv" 'export ZDOTDIR=~/z' 'skip_global_compinit=1'
    put "$HOME/z/.zshrc" 'typeset -x HSA_XNACK=1'
    origin zsh
    [ "$ORIGIN" = "1 $HOME/z/.zshrc:1" ]
}

@test "fish: a universal variable" {
    command -v fish >/dev/null || skip "needs fish"
    mkdir -p "$HOME/.local/share/fish/generated_completions"
    env -i HOME="$HOME" "$(command -v fish)" -c 'set -Ux HSA_XNACK 1.0'
    origin fish
    [[ $ORIGIN == "1.0 $HOME/.config/fish/fish_variables:"* ]]
}

@test "--pid takes that process's variables" {
    HSA_XNACK=7 sleep 60 3>&- &
    SLEEPER=$!
    until [ "$(cat "/proc/$SLEEPER/comm")" = sleep ]; do :; done
    run -0 "$ROCDOCTOR" facts --pid "$SLEEPER" --format json
    [ "$(fact variable 'select(.name == "HSA_XNACK") | .value')" = 7 ]
}

@test "under sudo it is the caller, with what sudo was given" {
    needs_root
    command -v sudo >/dev/null || skip "needs sudo"
    unshare -m true || skip "needs a mount namespace"
    put "$HOME/sudoers" 'Defaults env_reset, !use_pty, !fqdn, !pam_acct_mgmt, !pam_session, !syslog' 'nobody ALL=(ALL) NOPASSWD: ALL'
    chmod 440 "$HOME/sudoers"
    run -0 --separate-stderr unshare -m sh -ec "mount --bind $HOME/sudoers /etc/sudoers; cd /
        exec setpriv --reuid nobody --regid 4242 --groups 4343 sh -c \
            'HSA_XNACK=1 LD_LIBRARY_PATH=/x sudo -n $RELEASE facts --format json; exit'"
    [ "$(fact user '"\(.name) \(.groups | join(" "))"')" = "nobody 4343 4242" ]
    [ "$(fact variable 'select(.name | IN("HSA_XNACK", "LD_LIBRARY_PATH")) | .value' | sort | xargs)" = "/x 1" ]
}

@test "a unit's sandbox can keep a service from the GPU, and the fix opens it" {
    copy_machine access-service-account
    local unit=$ROOT/etc/systemd/system/ollama.service
    put "$unit.d/a.conf" '[Service]' SupplementaryGroups=render PrivateDevices=true
    run -1 "$ROCDOCTOR" check --root "$ROOT" --service ollama --format json
    [ "$(json '[.findings[] | select(.severity == "error") | .id] | join(" ")')" = access.service-sandbox ]
    run "$ROCDOCTOR" fix --root "$ROOT" --service ollama --yes access.service-sandbox
    run -0 "$ROCDOCTOR" check --root "$ROOT" --service ollama
}

@test "a variable in a service's ExecStart is corrected there, where it wins" {
    copy_machine code-service-never-reads-bashrc
    local drop_in=$ROOT/etc/systemd/system/ollama.service.d/override.conf
    put "$drop_in" '[Service]' ExecStart= 'ExecStart=/usr/bin/env HSA_OVERRIDE_GFX_VERSION=11.0.0 /usr/local/bin/ollama serve'
    run -1 "$ROCDOCTOR" check --root "$ROOT" --service ollama
    run "$ROCDOCTOR" fix --root "$ROOT" --service ollama --yes
    grep -x 'ExecStart=/usr/bin/env "HSA_OVERRIDE_GFX_VERSION=10.3.0" /usr/local/bin/ollama serve' "$drop_in"
    run -0 "$ROCDOCTOR" check --root "$ROOT" --service ollama
}

@test "systemd reads its units again before a service is restarted" {
    use_machine service-up-before-the-driver
    run --separate-stderr "$ROCDOCTOR" fix --root "$ROOT" --service ollama --dry-run
    [[ $output == *rocdoctor-order.conf*"systemctl daemon-reload"*"systemctl restart"* ]]
}

@test "a reviewed command is judged with the engine that it would really use" {
    local flags=(--device /dev/kfd --device /dev/dri)
    use_machine engine-podman-on-runc
    run -1 "$ROCDOCTOR" container --root "$ROOT" -- podman run "${flags[@]}" --group-add keep-groups app
    [[ $output == *container.needs-crun* ]]
    run -0 "$ROCDOCTOR" container --root "$ROOT" -- sudo podman run "${flags[@]}" app
    run -0 "$ROCDOCTOR" container --root "$ROOT" -- podman --runtime /opt/crun run "${flags[@]}" --group-add keep-groups app
    use_machine engine-docker-desktop
    run -1 "$ROCDOCTOR" container --root "$ROOT"
    [[ $output == *container.engine-in-vm* ]]
    run -0 "$ROCDOCTOR" container --root "$ROOT" -- docker --context default run "${flags[@]}" app
}

@test "with Debian's dracut, the image that systemd-boot starts is renewed too" {
    copy_machine driver-blacklisted
    local kernel name
    kernel=$(cat "$ROOT/proc/sys/kernel/osrelease")
    rm -rf "$ROOT"/{etc/default/grub,boot/grub,{usr/,}{s,}bin/update-initramfs}
    for name in etc/kernel/postinst.d/dracut usr/bin/{dracut,kernel-install} usr/sbin/dpkg-reconfigure boot/{vmlinuz,initrd.img}-"$kernel"; do
        put "$ROOT/$name"
    done
    put "$ROOT/etc/kernel/cmdline" root=/dev/vda2
    run --separate-stderr "$ROCDOCTOR" fix --root "$ROOT" --dry-run
    [[ $output == *"dpkg-reconfigure --frontend=noninteractive dracut"*"kernel-install add $kernel"* ]]
}
