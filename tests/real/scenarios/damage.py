"""Files that a full disk, a power cut or an `rm` has damaged."""

from scenario import LIB, LLAMA, OPENCL, export, scenario

HIP = f"{LIB}/libamdhip64.so.6"
HSA = f"{LIB}/libhsa-runtime64.so.1"

scenario("damage-runtime-empty", "rocm6", "gfx1100", LLAMA, root=f": >{HSA}")
scenario("damage-runtime-zeroed-inside", "rocm6", "gfx1100", LLAMA, root=f"dd if=/dev/zero of={HSA} bs=4k seek=60 count=100 conv=notrunc")
scenario("damage-hip-cut-in-half", "rocm6", "gfx1100", LLAMA, root=f"truncate -s $(($(stat -Lc %s {HIP}) / 2)) {HIP}")
scenario("damage-hip-unreadable", "rocm6", "gfx1100", LLAMA, root=f"chmod 600 {HIP}")
scenario("damage-system-library-deleted", "rocm6", "gfx1100", LLAMA, root=f"rm {LIB}/libnuma.so.1.*")
scenario("damage-plug-in-deleted", "rocm6", "gfx1100", LLAMA, root="rm $(dpkg -L libggml0-backend-hip | grep 'so$')")
scenario("damage-empty-copy-wins-the-search", "rocm6", "gfx1100", LLAMA,
         root="touch /usr/local/lib/libamdhip64.so.6", user=export("LD_LIBRARY_PATH=/usr/local/lib"))  # fmt: skip
scenario("damage-opencl-vendor-file-deleted", "rocm6", "gfx1100", OPENCL, root="rm /etc/OpenCL/vendors/*")
scenario("damage-opencl-driver-deleted", "rocm6", "gfx1100", OPENCL, root=f"rm {LIB}/libamdocl64*")
