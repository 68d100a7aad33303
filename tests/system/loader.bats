load ../cli/common

# Prints a line for each program and file that the real loader loads or misses for it.
real_loader() {
    local loader program
    loader=$(readelf -l /bin/sh | sed -n 's/.*interpreter: \(.*\)]/\1/p')
    for program; do
        echo "program $program"
        env -i "$loader" --list "$program" 2>&1
    done | python3 -c '
import os, re, sys
for line in sys.stdin:
    if found := re.search(r"(/\S+) \(0x", line):
        print("loads", os.path.realpath(found[1]))
    elif found := re.search(r"libraries: (\S+): cannot open", line):
        print("missing", found[1])
    elif line.startswith("program "):
        print(line, end="")'
}

# ld.so stops at the first missing library, so for such a program only that one is compared.
by_program() {
    awk 'function flush() { printf "%s", missing ? missing : loads; loads = missing = "" }
        $1 == "program" { flush(); program = $2; next }
        $1 == "missing" { if (!missing) missing = program " " $0 "\n"; next }
        $2 != program { loads = loads program " " $1 " " $2 "\n" }
        END { flush() }' | sort
}

programs() {
    find /usr/bin /usr/sbin /usr/libexec /usr/lib/llvm-*/bin -type f -readable -perm -100 \
        -exec readelf -l {} + 2>/dev/null |
        awk '/^File: / { file = $2 } /interpreter: .*64/ { print file }'
}

@test "the model loads what ld.so --list does for this machine's programs" {
    mapfile -t all < <(programs)
    [ "${#all[@]}" -ge 200 ]
    real=$(real_loader "${all[@]}" | by_program)
    [ "$(wc -l <<<"$real")" -gt "${#all[@]}" ]
    diff - <("$BUILD/resolve" "${all[@]}" | by_program) <<<"$real"
    echo "# ${#all[@]} programs, $(wc -l <<<"$real") libraries" >&3
}

@test "no symbol or version is missing from programs that run" {
    mapfile -t some < <(programs | awk 'NR % 20 == 0')
    for program in "${some[@]}"; do
        [[ $(ldd -r "$program" 2>&1) =~ undefined|not\ found ]] || sound+=("$program")
    done
    run -0 "$BUILD/resolve" --symbols "${sound[@]}"
    run -1 grep -v '^loads \|^program ' <<<"$output"
}
