"""A rocBLAS product on each simulated GPU, with each release."""

from scenario import BLAS, scenario

TARGETS = """gfx900 gfx906 gfx908 gfx90a gfx90c gfx942 gfx1010 gfx1030 gfx1031 gfx1032 gfx1036 gfx1100
    gfx1102 gfx1103 gfx1151 gfx1201"""

for system in "rocm6", "rocm7":
    for target in TARGETS.split():
        scenario(f"gpu-{target}-on-{system}", system, target, BLAS, by_hand=True)
