"""Strix Halo's firmware and memory."""

from case import case
from common import ubuntu
from software import AMD


def with_amds_firmware(mes):
    m = ubuntu("8060s", version="7.0.2", kernel="6.14.0-1014-oem", ram_gib=128)
    m.install("amdgpu-dkms-firmware", "30.10.2.0.30100200-1", {"/usr/lib/firmware/updates/amdgpu/gc_11_5_1_mes_2.bin": "\0"}, AMD)
    m.files[f"{m.gpus[0]}/fw_version/mes_fw_version"] = f"{mes:#010x}\n"
    return m


@case("driver.bad-firmware", also="rocm.kernel-mismatch", action="^remove-package amdgpu-dkms-firmware", source="ROCm#5566")
def strix_old_dkms_firmware_hides_the_fix():
    m = with_amds_firmware(0x7E)
    m.log.append("amdgpu 0000:03:00.0: amdgpu: MES failed to respond to msg=SUSPEND")
    return m


@case("rocm.kernel-mismatch", near="driver.bad-firmware")
def strix_old_firmware_that_has_not_hung():
    return with_amds_firmware(0x7E)


@case("gpu.apu-memory", also="rocm.kernel-mismatch", action=r"6\.16\.9", says="programs get 96 GiB", source="ROCm#5444")
def strix_old_kernel_hides_the_carve_out():
    m = ubuntu("8060s", version="7.0.1", kernel="6.14.0-32-generic", ram_gib=31)
    m.files[f"{m.gpus[0]}/mem_info_vram_total"] = f"{96 << 30}\n"
    return m
