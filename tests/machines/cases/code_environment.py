"""The variables that choose and disguise GPUs, in their spellings and wherever they are set."""

from case import case, each
from common import OVERRIDE, SETS_OVERRIDE, fedora, ubuntu
from hardware import add_gpu
from machine import HOME
from software import therock, torch

UUID = "GPU-5c1e7a903b44d207"  # of the second GPU
OVERRIDES = "override.needed override.malformed override.incompatible override.risky"


def exported(m, variables):
    for name, value in variables.items():
        m.export(name, value)
    return m


def pair(first, second, **traits):
    m = ubuntu(first, second, **traits)
    m.boot_with("iommu=pt")
    return m


@each(
    {
        "empty-rocr": {"ROCR_VISIBLE_DEVICES": ""},
        "empty-hip": {"HIP_VISIBLE_DEVICES": ""},
        "empty-cuda": {"CUDA_VISIBLE_DEVICES": ""},
        "minus-one": {"CUDA_VISIBLE_DEVICES": "-1"},
        "all": {"HIP_VISIBLE_DEVICES": "all"},
        "out-of-range": {"ROCR_VISIBLE_DEVICES": "1"},
        "bad-one-first": {"HIP_VISIBLE_DEVICES": "1,0"},
        "leading-zero": {"HIP_VISIBLE_DEVICES": "00"},
        "other-uuid": {"ROCR_VISIBLE_DEVICES": "GPU-deadbeefdeadbeef"},
        "upper-case-uuid-for-hip": {"HIP_VISIBLE_DEVICES": "GPU-5C1E7A903B44D203"},
    },
    "env.devices-hidden", action="^(un)?set-env .*_VISIBLE_DEVICES.* /home/user/.bashrc",
)  # fmt: skip
def code_hidden_by(variables):
    return exported(ubuntu("rx7900xtx"), variables)


@case("env.devices-hidden", action="^(un)?set-env HIP_VISIBLE", never="env ROCR_VISIBLE")
def code_only_one_filter_is_at_fault():
    return exported(ubuntu("rx7900xtx"), {"ROCR_VISIBLE_DEVICES": "0", "HIP_VISIBLE_DEVICES": "2"})


@each(
    {
        "bad-one-last": {"HIP_VISIBLE_DEVICES": "0,1,2,3"},
        "hip-over-cuda": {"HIP_VISIBLE_DEVICES": "0", "CUDA_VISIBLE_DEVICES": "-1"},
        "opencl-ordinal": {"GPU_DEVICE_ORDINAL": "3"},
        "hexadecimal": {"ROCR_VISIBLE_DEVICES": "0x0"},
        "uuid-prefix": {"ROCR_VISIBLE_DEVICES": "GPU-5C1E7A"},
        "uuid-for-hip": {"HIP_VISIBLE_DEVICES": "GPU-5c1e7a903b44d203"},
        "container-runtime": {"AMD_VISIBLE_DEVICES": "all", "NVIDIA_VISIBLE_DEVICES": "none"},
    },
    near="env.devices-hidden",
)
def healthy_filter(variables):
    return exported(ubuntu("rx7900xtx"), variables)


@case(near="env.devices-hidden", args="--for graphics")
def healthy_compute_variables_for_graphics():
    return exported(ubuntu("rx6600"), {"HIP_VISIBLE_DEVICES": "-1", OVERRIDE: "gfx1030"})


@each({"two-parts": "10.3", "four-parts": "10.3.0.0", "quoted": '"10.3.0"', "trailing-space": "10.3.0 ", "carriage-return": "10.3.0\r", "huge": "1030.0.0"}, "override.malformed", action=f"{SETS_OVERRIDE}=10.3.0 ")
def code_override_spelt(value):
    return exported(ubuntu("rx6600"), {OVERRIDE: value})


@case("override.malformed", action=f"^unset-env {OVERRIDE} ", never=SETS_OVERRIDE)
def code_override_in_hexadecimal():
    return exported(ubuntu("mi210", desktop=False), {OVERRIDE: "9.0.a"})


@case("override.malformed", action=f"^(un)?set-env {OVERRIDE}_1")
def code_override_for_a_node_misspelt():
    return exported(ubuntu("rx6600"), {f"{OVERRIDE}_1": "gfx1030"})


@each(
    {
        "leading-space": ("rx6600", {OVERRIDE: " 10.3.0"}),
        "own-value": ("mi210", {OVERRIDE: "9.0.10"}),
        "first-node": ("rx6700xt", {f"{OVERRIDE}_1": "10.3.0"}),
        "node-beats-global": ("rx6600", {OVERRIDE: "11.0.0", f"{OVERRIDE}_1": "10.3.0"}),
        "780m": ("780m", {OVERRIDE: "11.0.2"}),
        "cezanne": ("cezanne", {OVERRIDE: "9.0.0"}),
    },
    near=OVERRIDES,
)
def healthy_override(row):
    return exported(ubuntu(row[0]), row[1])


@case("override.needed", action=f"{SETS_OVERRIDE}(_1)?=10.3.0")
def code_override_for_node_zero():
    return exported(ubuntu("rx6600"), {f"{OVERRIDE}_0": "10.3.0"})


@case("override.needed", action=f"{SETS_OVERRIDE}=10.3.0")
def code_override_for_a_node_on_an_old_runtime():
    return exported(ubuntu("rx6600", version="6.1.2"), {f"{OVERRIDE}_1": "10.3.0"})


@case("override.needed", action=f"{SETS_OVERRIDE}_3=10.3.0", never=f"{SETS_OVERRIDE}(_[012])?=")
def code_override_counts_cpu_nodes():
    m = ubuntu(desktop=False)
    m.cpu_nodes = 2
    m.boot_with("iommu=pt")
    add_gpu(m, "rx7900xtx")
    add_gpu(m, "rx6700xt")
    return m


@case("override.needed", never=f"{SETS_OVERRIDE}_")
def code_two_gpus_on_a_runtime_without_nodes():
    return pair("rx6600", "rx7900xtx", version="6.1.2")


@case("override.needed", action=f"{SETS_OVERRIDE}=10.3.0")
def code_two_gpus_that_agree():
    return pair("rx6600", "rx6700xt")


@case(near=OVERRIDES)
def healthy_override_for_one_of_two():
    return exported(pair("rx6600", "rx7700xt"), {f"{OVERRIDE}_1": "10.3.0"})


@case("override.incompatible", action=f"{SETS_OVERRIDE}_1=10.3.0")
def code_override_hits_the_other_gpu():
    return exported(pair("rx6600", "rx7700xt"), {OVERRIDE: "10.3.0"})


@case(near=OVERRIDES)
def healthy_override_and_the_other_gpu_hidden():
    return exported(ubuntu("rx6600", "rx7700xt"), {OVERRIDE: "10.3.0", "ROCR_VISIBLE_DEVICES": "0"})


@case(near="override.needed code.missing")
def healthy_gpu_without_code_hidden():
    return exported(ubuntu("rx6600", "rx7900xtx"), {"HIP_VISIBLE_DEVICES": "1"})


@case("override.incompatible", action=f"{SETS_OVERRIDE}=10.3.0")
def code_override_of_another_family():
    return exported(ubuntu("rx6700xt"), {OVERRIDE: "11.0.0"})


@case("override.incompatible", action=f"^unset-env {OVERRIDE}", never=SETS_OVERRIDE, source="ROCm#2527")
def code_rdna1_as_rdna2():
    return exported(ubuntu("rx5700xt"), {OVERRIDE: "10.3.0"})


@case("override.incompatible|code.missing", also="code.missing", never=SETS_OVERRIDE)
def code_rdna1_as_rdna2_without_its_code():
    return exported(ubuntu("rx5700xt", version="7.1.1"), {OVERRIDE: "10.3.0"})


@case("override.incompatible|override.malformed", action=f"{SETS_OVERRIDE}=10.3.0")
def code_override_of_no_target():
    return exported(ubuntu("rx6600"), {OVERRIDE: "10.3.9"})


@case("override.needed", action=f"{SETS_OVERRIDE}=10.3.0")
def code_override_of_its_own_target_without_code():
    return exported(ubuntu("rx6600"), {OVERRIDE: "10.3.2"})


@each({"safe": ("rx7700xt", "11.0.0"), "risky": ("rx7600", "11.0.0"), "rdna4": ("rx9070xt", "12.0.0")}, "override.unneeded", action=f"^unset-env {OVERRIDE}", near="override.risky")
def code_native_hidden_by(row):
    return exported(ubuntu(row[0]), {OVERRIDE: row[1]})


@case("override.risky", action=f"{SETS_OVERRIDE}=11.5.0")
def code_860m_as_strix_halo():
    return exported(ubuntu("860m", version="7.1.1"), {OVERRIDE: "11.5.1"})


@case("override.risky", never=SETS_OVERRIDE, near="override.unneeded code.missing")
def code_880m_with_nothing_safer():
    m = ubuntu("880m", version="")
    torch(m, "2.9.1+rocm6.4")
    return exported(m, {OVERRIDE: "11.0.0"})


@case("override.unneeded", says="fails", action=f"^unset-env {OVERRIDE}")
def code_override_hides_the_only_code():
    m = ubuntu("rx6600", version="")
    therock(m, "10.1.0", "gfx1032")
    return exported(m, {OVERRIDE: "10.3.0"})


@each(
    {
        "zsh": ("/usr/bin/zsh", f"{HOME}/.zshrc", f"export {OVERRIDE}='10.3.0'"),
        "zshenv": ("/usr/bin/zsh", f"{HOME}/.zshenv", f"typeset -x {OVERRIDE}=10.3.0"),
        "fish": ("/usr/bin/fish", f"{HOME}/.config/fish/config.fish", f"set -gx {OVERRIDE} 10.3.0"),
        "fish-conf-d": ("/usr/bin/fish", f"{HOME}/.config/fish/conf.d/rocm.fish", f"set --export {OVERRIDE} 10.3.0"),
        "profile": ("/bin/bash", f"{HOME}/.profile", f"{OVERRIDE}=10.3.0; export {OVERRIDE}"),
        "bash-profile": ("/bin/bash", f"{HOME}/.bash_profile", f'export {OVERRIDE}="10.3.0"'),
        "profile-d": ("/bin/bash", "/etc/profile.d/rocm.sh", f"export A=1 {OVERRIDE}=10.3.0"),
        "etc-environment": ("/bin/bash", "/etc/environment", f'{OVERRIDE}="10.3.0"'),
        "environment-d": ("/bin/bash", f"{HOME}/.config/environment.d/rocm.conf", f"{OVERRIDE}=10.3.0"),
    },
    "override.incompatible", action=f"^unset-env {OVERRIDE} /", never="bashrc",
)  # fmt: skip
def code_override_set_in(row):
    shell, path, line = row
    m = ubuntu("rx7900xtx")
    m.env |= {"SHELL": shell, OVERRIDE: "10.3.0"}
    m.files[path] = f"{line}\n"
    m.append(f"{HOME}/.bashrc", f"# export {OVERRIDE}=10.3.0\n")
    return m


@case("override.needed", action=rf"{SETS_OVERRIDE}=10.3.0 .*/\.zsh")
def code_override_for_zsh():
    m = ubuntu("rx6600")
    m.env["SHELL"] = "/usr/bin/zsh"
    m.files[f"{HOME}/.zshrc"] = "autoload -U compinit\n"
    return m


@case("override.needed", action=rf"{SETS_OVERRIDE}=10.3.0 .*\.fish")
def code_override_for_fish():
    m = ubuntu("rx6600")
    m.env["SHELL"] = "/usr/bin/fish"
    return m


@case("override.needed", action=f"{SETS_OVERRIDE}=11.0.2 .*activate", never="bashrc")
def code_override_for_one_environment_only():
    m = fedora("780m")
    torch(m, "2.9.1+rocm6.4")
    m.files[f"{HOME}/ml/.venv/bin/activate"] = "export VIRTUAL_ENV\n"
    return m


@case("gpu.igpu-in-the-way", severity="warning", action=f"^set-env (ROCR|HIP)_VISIBLE_DEVICES=(0|{UUID[:-1]}3) ", never=SETS_OVERRIDE)
def code_igpu_comes_second():
    return ubuntu("rx7900xtx", "raphael")


@case("gpu.igpu-in-the-way", severity="error", action=f"=(1|{UUID}) ", never=SETS_OVERRIDE, near="code.missing kernel.iommu")
def code_igpu_without_any_override():
    return ubuntu("cezanne", "rx7900xtx", version="7.1.1")


@case("gpu.igpu-in-the-way", severity="error", action="_VISIBLE_DEVICES=")
def code_igpu_put_first():
    return exported(ubuntu("rx7900xtx", "raphael"), {"HIP_VISIBLE_DEVICES": "1,0"})


@case("gpu.igpu-in-the-way", "override.needed")
def code_igpu_beside_a_gpu_without_code():
    return ubuntu("780m", "rx6600")


@case("override.incompatible|gpu.igpu-in-the-way", action=f"_VISIBLE_DEVICES=|{OVERRIDE}_2=10.3.0")
def code_override_hits_the_igpu():
    return exported(ubuntu("780m", "rx6600"), {OVERRIDE: "10.3.0"})


@each({"index": {"HIP_VISIBLE_DEVICES": "1"}, "uuid": {"ROCR_VISIBLE_DEVICES": UUID}}, near="gpu.igpu-in-the-way")
def healthy_igpu_hidden_by(variables):
    return exported(ubuntu("raphael", "rx7900xtx"), variables)


@case(near="gpu.igpu-in-the-way kernel.iommu")
def healthy_igpu_with_code():
    return ubuntu("880m", "rx7900xtx", version="7.1.1")


@case(near="gpu.igpu-in-the-way")
def healthy_override_that_suits_both():
    return exported(ubuntu("raphael", "rx6700xt"), {OVERRIDE: "10.3.0"})


@case(near="gpu.igpu-in-the-way")
def healthy_small_igpu_hidden():
    return exported(ubuntu("rx7900xtx", "raphael", ram_gib=6), {"ROCR_VISIBLE_DEVICES": "0"})


@each({"hip": {"HIP_VISIBLE_DEVICES": "0"}, "cuda": {"CUDA_VISIBLE_DEVICES": "0"}}, "gpu.igpu-in-the-way", severity="error", action="^unset-env (HIP|CUDA)_VIS", never=SETS_OVERRIDE)
def code_igpu_chosen_by_a_copied_zero_for(variables):
    return exported(ubuntu("raphael", "rx7900xtx"), variables)


@case(near="gpu.igpu-in-the-way")
def healthy_igpu_chosen_on_purpose():
    return exported(ubuntu("680m", "rx7900xtx"), {"ROCR_VISIBLE_DEVICES": "0", OVERRIDE: "10.3.0"})


@case("override.incompatible|gpu.igpu-in-the-way", action=f"^unset-env {OVERRIDE}|_VISIBLE_DEVICES=")
def code_own_value_of_the_card_hits_the_igpu():
    return exported(ubuntu("rx7900xtx", "raphael"), {OVERRIDE: "11.0.0"})


@case("gpu.igpu-in-the-way", action=f"={UUID} ")
def code_igpu_before_an_accelerator():
    return ubuntu("raphael", "mi210")
