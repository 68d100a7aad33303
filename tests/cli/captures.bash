# Making and changing captures. Load this after common and machines.

# capture_machine NAME FILE [OPTION]...
capture_machine() {
    use_machine "$1"
    "$ROCDOCTOR" capture --root "$ROOT" "${MACHINE_ARGS[@]}" -o "$2" "${@:3}" >/dev/null
}

# edit_capture FROM TO MEMBER FILTER: a copy with a jq filter applied to manifest or facts.
edit_capture() {
    local folder
    folder=$(mktemp -d "$BATS_TEST_TMPDIR/edit.XXXXXX")
    tar -xzf "$1" -m -C "$folder"
    tar -xzOf "$1" "rocdoctor-capture/$3.json" | jq "$4" >"$folder/rocdoctor-capture/$3.json"
    tar -czf "$2" -C "$folder" rocdoctor-capture
}

# give_variable NAME=VALUE...: sets them in the environment of the machine at ROOT.
give_variable() {
    local variable environ=$ROOT/proc/self/environ
    for variable; do
        sed -zi "/^${variable%%=*}=/d" "$environ"
        printf '%s\0' "$variable" >>"$environ"
    done
}
