"""usage: big_library.py PATH BUNDLES. Writes a library with a 1 GB .hip_fatbin."""

import os
import struct
import sys
from pathlib import Path

SECTION = 10**9
PAGE = 4096
TARGETS = "gfx803 gfx900 gfx906 gfx908 gfx90a gfx1010 gfx1030 gfx1100 gfx1101 gfx1102".split()


def bundle(size: int) -> bytes:
    share = (size - PAGE) // len(TARGETS)
    table = b"__CLANG_OFFLOAD_BUNDLE__" + struct.pack("<Q", len(TARGETS))
    for index, target in enumerate(TARGETS):
        name = f"hipv4-amdgcn-amd-amdhsa--{target}".encode()
        table += struct.pack("<QQQ", PAGE + index * share, share, len(name)) + name
    return (table.ljust(PAGE, b"\0") + os.urandom(share) * len(TARGETS)).ljust(size, b"\0")


def write_library(path: Path, count: int) -> None:
    one = bundle((SECTION // count // PAGE + 1) * PAGE)
    names = b"\0.hip_fatbin\0.shstrtab\0"
    end = PAGE + count * len(one)
    fields = (3, 62, 1, 0, 0, end + len(names), 0, 64, 56, 0, 64, 3, 2)
    header = b"\x7fELF\2\1\1" + bytes(9) + struct.pack("<HHIQQQIHHHHHH", *fields)
    with path.open("wb") as file:
        file.write(header.ljust(PAGE, b"\0"))
        file.writelines([one] * count)
        file.write(names + bytes(64))
        file.write(struct.pack("<IIQQQQIIQQ", 1, 1, 2, 0, PAGE, end - PAGE, 0, 0, PAGE, 0))
        file.write(struct.pack("<IIQQQQIIQQ", 13, 3, 0, 0, end, len(names), 0, 0, 1, 0))


if __name__ == "__main__":
    write_library(Path(sys.argv[1]), int(sys.argv[2]))
