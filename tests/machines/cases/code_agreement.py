"""Every part of rocdoctor agrees on which GPUs count, and on which code they run."""

from case import case, each
from common import ubuntu
from formats import code_object
from hardware import add_gpu
from software import llama, torch

LLAMA = "--for llama.cpp"


def llama_with_xnack_on(gpu, targets):
    m = ubuntu(gpu)
    llama(m, 6, targets)
    for path in [path for path in m.files if path.endswith("gfx90a-xnack-.hsaco")]:
        m.files[path.replace("xnack-", "xnack+")] = code_object("gfx90a:xnack+")
    m.export("HSA_XNACK", "1")
    return m


@case("code.missing", action="^unset-env HSA_XNACK .*bashrc", args=LLAMA)
def code_xnack_turned_on_for_code_without_it():
    return llama_with_xnack_on("mi210", "gfx90a:xnack-")


@case(args=LLAMA, near="code.missing")
def healthy_xnack_turned_on_for_code_of_either_mode():
    return llama_with_xnack_on("mi210", "gfx90a")


@each({"vfio": "vfio-pci", "stub": "pci-stub"}, "app.wrong-build", action=r"device-gfx1103", args="--for pytorch")
def code_wheel_is_not_chosen_for_a_card_given_to(driver):
    m = ubuntu("780m", version="")
    add_gpu(m, "rx7900xtx", driver=driver)
    torch(m, "2.9.0+cpu")
    return m
