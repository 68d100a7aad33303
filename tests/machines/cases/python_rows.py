"""A package that no built-in row names, which a plain check leaves alone. python-rows.bats gives it one."""

from case import case
from common import ubuntu
from formats import elf
from software import python_env
from wheels import wheel


def with_lumen(runtime, targets=()):
    m = ubuntu("rx7900xtx")
    files = {"lumen/__init__.py": "", "lumen/_core.so": elf("_core.so", (runtime,), targets=targets)}
    wheel(m, python_env(m), "lumen", "1.2.0", files)
    return m


@case()
def healthy_package_without_a_row():
    return with_lumen("libamdhip64.so.6", ("gfx1100",))


@case()
def healthy_cuda_package_without_a_row():
    return with_lumen("libcudart.so.12")


@case()
def healthy_package_for_another_gpu_without_a_row():
    return with_lumen("libamdhip64.so.6", ("gfx942",))
