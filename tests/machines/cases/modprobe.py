"""What modprobe.d can say about amdgpu, beyond a plain blacklist."""

from case import each
from common import ubuntu

CONF = "/etc/modprobe.d/gpu.conf"
MODALIAS = "pci:v00001002d0000744Csv00001DA2sd0000471Ebc03sc00i00"


def unbound_with(text):
    m = ubuntu("rx7900xtx", driver="")
    m.files[CONF] = text
    m.files[f"/usr/lib/modules/{m.kernel}/modules.dep"] = "kernel/amdgpu/amdgpu.ko.zst: kernel/drm/gpu-sched.ko.zst\n"
    folder = next(path for path in m.files if path.endswith("0000:03:00.0/vendor")).removesuffix("vendor")
    m.files[folder + "modalias"] = MODALIAS + "\n"
    return m


@each(
    {
        "alias": "alias amdgpu off\n",
        "device-alias": "alias pci:v00001002d* off\n",
        "install-pattern": "install amd[a-h]* /bin/false\n",
        "install-another": "install amdgpu /sbin/modprobe vfio-pci\n",
        "install-dependency": "install gpu_sched /bin/true\n",
        "escaped": "blacklist amd\\gpu\n",
    },
    "driver.blacklisted", action=CONF, says=CONF, near="driver.not-loaded",
)  # fmt: skip
def modprobe_blocks_by(text):
    return unbound_with(text)


@each(
    {
        "alias-to-it": "alias radeon amdgpu\n",
        "other-device": "alias pci:v000010DEd* off\n",
        "blacklist-pattern": "blacklist amd*\n",
        "blacklisted-dependency": "blacklist gpu_sched\n",
        "second-install": "install amdgpu modprobe -i amdgpu\ninstall amdgpu /bin/false\n",
        "continued-comment": "# not now \\\nblacklist amdgpu\n",
    },
    "driver.not-loaded", near="driver.blacklisted",
)  # fmt: skip
def modprobe_loads_despite(text):
    return unbound_with(text)


@each({"modeset": "options amdgpu modeset=0\n"}, "driver.not-loaded", says=f"modeset=0 in {CONF}", near="driver.blacklisted")
def modprobe_option_is_named(text):
    return unbound_with(text)
