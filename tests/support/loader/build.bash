# Builds small real programs and libraries in the test's own folder.
# shellcheck disable=SC2034
setup() {
    cd "$BATS_TEST_TMPDIR" || return
    HERE=$(pwd -P)
}

# library PATH [SOURCE [LINKER ARGUMENT]...]: its soname is its file name.
library() {
    mkdir -p "$(dirname "$1")"
    cc -shared -fPIC -nostdlib -x c - -x none -o "$1" -Wl,--no-as-needed,-soname,"${1##*/}" \
        "${@:3}" <<<"${2-}"
}

# program PATH [LINKER ARGUMENT]...
program() {
    mkdir -p "$(dirname "$1")"
    cc -x c - -x none -o "$1" -Wl,--no-as-needed,--unresolved-symbols=ignore-all "${@:2}" \
        <<<'int main(void) { return 0; }' 2>/dev/null
}

# with_section PATH SECTION FILE [LINKER ARGUMENT]...: a library with the file as that section.
with_section() {
    library "$1" "asm(\".section $2,\\\"a\\\"\n.balign 4096\n.incbin \\\"$3\\\"\n.text\");" "${@:4}"
}

# The newest installed version of an LLVM tool.
llvm_tool() {
    compgen -c "$1" | grep -E "^$1(-[0-9]+)?$" | sort -V | tail -n 1
}

# formats EXPRESSION: writes the bytes that it gives, with tests/machines/formats.py in scope.
formats() {
    PYTHONPATH=$TOP/tests/machines python3 -B -c "
import struct, sys, zlib
from formats import *
sys.stdout.buffer.write($1)"
}
