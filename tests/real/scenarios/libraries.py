"""Libraries that shadow others, and what is left of the loader's links and cache."""

from scenario import BLAS, LIB, LLAMA, OPENCL, VECTOR, built_for, export, scenario

HSA = "libhsa-runtime64.so.1"
DRM = "libdrm_amdgpu.so.1"


def older_runtime(folder: str) -> str:
    """Puts ROCm 6's runtime there, as an earlier install or a build from source leaves it."""
    return (f"cd /tmp && apt-get -q download libhsa-runtime64-1/sid && dpkg -x libhsa*.deb old && mkdir -p {folder}"
            f" && cp -a old{LIB}/{HSA}* {folder}")  # fmt: skip


# A C++ library from before the versions that ROCm needs, as conda's is.
OLD_CXX = rf"mkdir -p conda/lib; sed 's/GLIBCXX_3\.4\.3/GLIBCXX_3.3.3/g' {LIB}/libstdc++.so.6 >conda/lib/libstdc++.so.6"

scenario("library-old-runtime-in-ld-so-conf", "rocm7", "gfx1100", BLAS,
         root=older_runtime("/opt/rocm-6.4.0/lib") + " && echo /opt/rocm-6.4.0/lib >/etc/ld.so.conf.d/10-rocm.conf && ldconfig")  # fmt: skip
scenario("library-old-runtime-in-usr-local", "rocm7", "gfx1100", OPENCL, root=older_runtime("/usr/local/lib") + " && ldconfig")
scenario("library-old-runtime-preloaded", "rocm7", "gfx1100", BLAS,
         root=older_runtime("/opt/old"), user=export(f"LD_PRELOAD=/opt/old/{HSA}"))  # fmt: skip
scenario("library-old-cxx-on-the-path", "rocm6", "gfx1100", LLAMA,
         user=f"{OLD_CXX}; {export('LD_LIBRARY_PATH=$HOME/conda/lib:$LD_LIBRARY_PATH')}")  # fmt: skip
scenario("library-link-deleted", "rocm6", "gfx1100", LLAMA, root=f"rm {LIB}/{HSA}")
scenario("library-link-to-a-removed-release", "rocm7", "gfx1100", BLAS, root=f"ln -sf /opt/rocm-6.2.0/lib/{HSA} {LIB}/{HSA}")
scenario("library-6-linked-as-7", "rocm6", "gfx1100", LLAMA, root=f"ln -s libamdhip64.so.6 {LIB}/libamdhip64.so.7 && ldconfig")
scenario("library-cache-names-a-removed-folder", "rocm6", "gfx1100", LLAMA,
         root=f"mkdir /opt/old && cp -a {LIB}/{HSA}* /opt/old && echo /opt/old >/etc/ld.so.conf.d/10-rocm.conf && ldconfig && rm -r /opt/old")  # fmt: skip
scenario("library-moved-and-cache-not-renewed", "rocm6", "gfx1100", LLAMA,
         root=f"mkdir -p /opt/rocm/lib && mv {LIB}/{HSA}* /opt/rocm/lib && echo /opt/rocm/lib >/etc/ld.so.conf.d/rocm.conf")  # fmt: skip
scenario("library-preload-that-is-gone", "rocm7", "gfx1100", BLAS, user=export("LD_PRELOAD=/usr/lib/libtcmalloc.so.4"))
scenario("library-same-copy-on-the-path", "rocm7", "gfx1100", VECTOR,
         user=f"{built_for('gfx1100')}; mkdir lib; cp {LIB}/{HSA} lib; {export('LD_LIBRARY_PATH=/gone::$HOME/lib')}")  # fmt: skip


def older_drm(folder: str) -> str:
    """A libdrm_amdgpu from before a function that ROCm calls."""
    return f"mkdir -p {folder} && sed s/amdgpu_query_gpu_info/amdgpu_query_gpu_inf0/g {LIB}/{DRM} >{folder}/{DRM}"


scenario("library-old-drm-on-the-path", "rocm7", "gfx1100", BLAS,
         user=f"{older_drm('conda/lib')}; {export('LD_LIBRARY_PATH=/usr/local/cuda/lib64:$HOME/conda/lib')}")  # fmt: skip
scenario("library-old-drm-in-ld-so-conf", "rocm7", "gfx1100", BLAS,
         root=older_drm("/opt/amdgpu/lib") + " && echo /opt/amdgpu/lib >/etc/ld.so.conf.d/20-amdgpu.conf && ldconfig")  # fmt: skip
scenario("library-old-compiler-lost-its-llvm", "rocm7", "gfx1100", OPENCL, user=export(f"LD_LIBRARY_PATH=/opt/old{LIB}"),
         root="cd /tmp && apt-get -q download libamd-comgr3/sid && dpkg -x libamd-comgr3*.deb /opt/old")  # fmt: skip
scenario("library-old-ggml-in-usr-local", "rocm6", "gfx1100", LLAMA, by_hand=True,
         root=f"sed s/ggml_backend_load_all/ggml_backend_load_al1/g {LIB}/libggml.so.0 >/usr/local/lib/libggml.so.0 && ldconfig")  # fmt: skip
scenario("library-same-ggml-in-usr-local", "rocm6", "gfx1100", LLAMA, root=f"cp {LIB}/libggml*.so.0 /usr/local/lib && ldconfig")
