"""Distributions that are laid out like one in distros.py, but name themselves or boot otherwise."""

from distros import SCRIPT, distro
from machine import Machine

_UBUNTU_LIKE = 'ID_LIKE="ubuntu debian"\nUBUNTU_CODENAME='
_RHEL_LIKE = 'ID_LIKE="rhel centos fedora"'

# name: (what it is laid out like, its kernel, its os-release)
DERIVATIVES = {
    "mint": ("ubuntu 24.04", "", f'ID=linuxmint\nVERSION_ID="22"\nVERSION_CODENAME=wilma\n{_UBUNTU_LIKE}noble'),
    "pop": ("ubuntu 22.04", "6.12.10-76061203-generic", f'ID=pop\nVERSION_ID="22.04"\nVERSION_CODENAME=jammy\n{_UBUNTU_LIKE}jammy'),
    "nobara": ("fedora 42", "", f"ID=nobara\nVERSION_ID=42\n{_RHEL_LIKE}"),
    "silverblue": ("fedora 42", "", "ID=fedora\nVERSION_ID=42\nVARIANT_ID=silverblue"),
    "rocky": ("fedora 42", "5.14.0-570.12.1.el9_6.x86_64", f'ID="rocky"\nVERSION_ID="9.6"\n{_RHEL_LIKE}'),
    "rhel": ("fedora 42", "5.14.0-570.12.1.el9_6.x86_64", 'ID="rhel"\nVERSION_ID="9.6"\nID_LIKE="fedora"'),
    "tumbleweed": ("fedora 42", "6.17.9-1-default", 'ID="opensuse-tumbleweed"\nVERSION_ID="20261201"\nID_LIKE="opensuse suse"'),
    "sles": ("fedora 42", "6.4.0-150700.53.6-default", 'ID="sles"\nVERSION_ID="15.7"\nID_LIKE="suse"'),
    "cachyos": ("arch", "6.17.9-2-cachyos", "ID=cachyos\nBUILD_ID=rolling"),
    "manjaro": ("arch", "6.12.48-1-MANJARO", "ID=manjaro\nID_LIKE=arch"),
    "nixos": ("arch", "6.12.57", 'ID=nixos\nVERSION_ID="25.11"\nID_LIKE=""'),
}


def derivative(name: str, desktop: bool = True) -> Machine:
    base, kernel, identity = DERIVATIVES[name]
    m = distro(base, kernel, desktop)
    m.files["/usr/lib/os-release"] = f'NAME="{name.title()}"\n{identity}\n'
    if name == "pop":
        m.remove("/etc/default/grub", "/boot/grub", "/usr/bin/update-grub")
        m.files["/etc/kernelstub/configuration"] = '{"user": {"kernel_options": ["quiet"]}}\n'
        m.files["/usr/bin/kernelstub"] = SCRIPT
    elif name == "silverblue":
        m.files |= {"/run/ostree-booted": "", "/usr/bin/rpm-ostree": SCRIPT}
    elif name in ("tumbleweed", "sles"):
        m.remove("/boot/loader", "/etc/kernel/cmdline", "/usr/bin/grubby", "/usr/bin/dnf")
        m.files |= {"/usr/bin/zypper": SCRIPT, "/usr/sbin/grub2-mkconfig": SCRIPT, "/boot/grub2/grub.cfg": ""}
        m.files["/etc/default/grub"] = 'GRUB_CMDLINE_LINUX_DEFAULT="quiet"\n'
    elif name == "nixos":
        m.remove("/etc/default/grub", "/usr/bin/pacman", "/usr/bin/grub-mkconfig")
    return m


def use_yum_repository(m: Machine, url: str, folder: str = "/etc/yum.repos.d") -> None:
    """Replaces the apt sources that `rocm` writes with one that dnf or zypper reads."""
    m.remove("/etc/apt")
    m.files[f"{folder}/rocm.repo"] = f"[rocm]\nname=ROCm\nbaseurl=https://repo.radeon.com/{url}\nenabled=1\npriority=50\n"
