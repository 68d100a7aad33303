"""The severities that each finding of the interface may have: Error, Warning, Information."""

_BY_SEVERITY = {
    "E": """
        gpu.none gpu.too-old gpu.bar-unassigned driver.blacklisted driver.nomodeset
        driver.firmware-missing driver.kernel-too-old driver.module-missing driver.secure-boot
        driver.vfio driver.not-loaded driver.kfd-missing driver.bad-firmware access.group-missing
        access.relogin-needed access.node-mode access.selinux env.devices-hidden override.needed
        override.malformed override.incompatible code.missing app.wrong-build app.gpu-not-listed
        zluda.not-loaded smoke.failed rocm.half-installed library.missing library.not-in-path
        library.wrong-major library.old-libstdcxx library.execstack graphics.software-renderer
        graphics.forced-software graphics.driver-missing graphics.mesa-too-old
        graphics.library-shadowed graphics.xorg-config build.compiler-missing build.cxx-headers
        build.device-libs rccl.package-missing rccl.version-file rccl.version-header
        rccl.peer-mismatch container.device-missing container.group-mismatch wsl.no-gpu
        wsl.gpu-unsupported wsl.runtime-missing wsl.detection-off wsl.bundled-runtime
    """,
    "EW": """
        gpu.pcie-atomics gpu.igpu-in-the-way driver.dkms-failed rocm.bad-prefix rocm.kernel-mismatch
    """,
    "WI": """
        gpu.apu-memory rccl.gpu-targets
    """,
    "W": """
        gpu.faults driver.radeon kernel.iommu kernel.numa-balancing kernel.reboot-pending
        override.risky override.unneeded app.known-bug rocm.not-on-path rocm.mixed-origins
        rocm.driver-mismatch library.mixed repo.wrong-release repo.conflicting repo.pin
        graphics.vulkan-missing rccl.tag-mismatch rccl.build-memory rccl.library-shadowed
        rccl.settings container.shm-small
    """,
    "EI": """
        rocm.not-installed
    """,
    "I": """
        rocm.unsupported graphics.remote-session container.excess-privilege
    """,
}
SEVERITIES = {name: letters for letters, names in _BY_SEVERITY.items() for name in names.split()}
