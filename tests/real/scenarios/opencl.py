"""Each link of OpenCL's chain, broken."""

from scenario import HASHCAT, LIB, OPENCL, OVERRIDE, Job, export, install, remove, scenario

KERNEL = Job("/opt/lab/opencl.py", "/opt/lab/opencl.py", "--for opencl")
VENDORS = "/etc/OpenCL/vendors"
ICD = f"{VENDORS}/amdocl64.icd"

scenario("opencl-kernel-beside-an-igpu", "rocm7", "gfx1036 gfx1100", KERNEL)
scenario("opencl-kernel-on-a-780m", "rocm6", "gfx1103", KERNEL)
scenario("opencl-kernel-under-a-safe-override", "rocm7", "gfx1032", KERNEL, user=export(f"{OVERRIDE}=10.3.0"))
scenario("opencl-second-gpu-chosen", "rocm7", "gfx1036 gfx1100", KERNEL, user=export("GPU_DEVICE_ORDINAL=1"))
scenario("opencl-on-a-bare-system", "bare", "gfx1100", OPENCL, root=install("clinfo"))
scenario("opencl-without-a-loader", "bare", "gfx1030", KERNEL)
scenario("opencl-not-in-render", "rocm7", "gfx1100", OPENCL, root="gpasswd -d user render")

scenario("opencl-icd-deleted", "rocm7", "gfx1100", OPENCL, root=f"rm -r {VENDORS}")
scenario("opencl-icd-with-crlf", "rocm7", "gfx1100", OPENCL, root=rf"printf 'libamdocl64.so\r\n' >{ICD}")
scenario("opencl-icd-unreadable", "rocm7", "gfx1100", OPENCL, root=f"chmod 600 {ICD}")
scenario("opencl-icd-renamed", "rocm7", "gfx1100", OPENCL, root=f"mv {ICD} {ICD}.disabled")
scenario("opencl-icd-beside-a-dead-one", "rocm7", "gfx1100", OPENCL, root=f"echo libnvidia-opencl.so.1 >{VENDORS}/nvidia.icd")
scenario("opencl-driver-deleted", "rocm6", "gfx1100", OPENCL, root=f"rm {LIB}/libamdocl64.so*")
scenario("opencl-driver-emptied", "rocm6", "gfx1100", OPENCL, root=f"truncate -s 0 $(realpath {LIB}/libamdocl64.so)")
scenario("opencl-compiler-deleted", "rocm6", "gfx1100", KERNEL, root=f"rm {LIB}/libamd_comgr.so.3*")
scenario("opencl-loader-deleted", "rocm6", "gfx1100", OPENCL, root=f"rm {LIB}/libOpenCL.so.1*")
scenario("opencl-displaced-by-mesa", "rocm6", "gfx1100", OPENCL, root=install("mesa-opencl-icd"))
scenario("opencl-hashcat-without-a-driver", "rocm6", "gfx1100", HASHCAT, root=remove("rocm-opencl-icd"))

scenario("opencl-empty-vendor-variable", "rocm7", "gfx1100", OPENCL, user=export("OCL_ICD_VENDORS="))
scenario("opencl-stale-vendor-path", "rocm7", "gfx1100", OPENCL, user=export("OPENCL_VENDOR_PATH=/opt/old"))
scenario("opencl-hidden-from-hashcat", "rocm6", "gfx1100", HASHCAT, user=export("ROCR_VISIBLE_DEVICES=1"))
scenario("opencl-bad-build-options", "rocm7", "gfx1100", KERNEL, user=export("AMD_OCL_BUILD_OPTIONS_APPEND=-fast"))
