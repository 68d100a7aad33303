"""An override goes into the narrowest file that reaches the program."""

from case import case
from common import SETS_OVERRIDE, ubuntu
from machine import HOME
from software import torch


def rx6600_with_torch(version):
    m = ubuntu("rx6600", version=version)
    torch(m, "2.9.1+rocm6.4")
    m.files[f"{HOME}/ml/.venv/bin/activate"] = "export VIRTUAL_ENV\n"
    return m


@case("override.needed", action=f"{SETS_OVERRIDE}=10.3.0 .*activate", never="bashrc")
def code_override_stays_in_the_active_environment():
    return rx6600_with_torch(version="")


@case("override.needed", action=f"{SETS_OVERRIDE}=10.3.0 .*bashrc", never="activate")
def code_override_that_all_need_is_set_once():
    return rx6600_with_torch(version="6.4.1")
