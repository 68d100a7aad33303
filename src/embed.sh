#!/bin/sh
# usage: embed.sh BUILD_FOLDER FILE...
# Prints the C source of the table that base/embedded.h declares.
set -eu
build=$1
shift
echo '#include "base/embedded.h"'
n=0
for file; do
    n=$((n + 1))
    printf '__asm__(".pushsection .rodata\\n.balign 16\\nstart%d: .incbin \\"%s\\"\\n' "$n" "$file"
    printf 'end%d: .byte 0\\n.popsection");\n' "$n"
    printf 'extern const char start%d[], end%d[];\n' "$n" "$n"
done
echo 'const EmbeddedFile embedded_files[] = {'
n=0
for file; do
    n=$((n + 1))
    printf '    {"%s", start%d, end%d},\n' "${file#"$build"/}" "$n" "$n"
done
echo '    {0, 0, 0}};'
