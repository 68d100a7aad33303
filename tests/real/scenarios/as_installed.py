"""Systems as their packages leave them. Whether each GPU works is the program's to say."""

from scenario import BLAS, BLENDER, HASHCAT, LLAMA, MODEL, OPENCL, TINY, VECTOR, built_for, install, scenario

scenario("llama-as-installed", "rocm6", "gfx1100", LLAMA)
scenario("llama-infers", "rocm6", "gfx1030", MODEL, user=TINY)
scenario("llama-infers-on-an-rx6700", "rocm6", "gfx1031", MODEL, user=TINY)
scenario("opencl-as-installed", "rocm7", "gfx1201", OPENCL)
scenario("opencl-needs-no-override", "rocm6", "gfx1032", HASHCAT)
scenario("blas-rx7900", "rocm7", "gfx1100", BLAS)
scenario("blas-rx6600", "rocm7", "gfx1032", BLAS)
scenario("blas-rx9070-on-rocm6", "rocm6", "gfx1201", BLAS, by_hand=True)
scenario("blas-igpu-first", "rocm7", "gfx1036 gfx1100", BLAS)
scenario("vector-native", "rocm7", "gfx90a", VECTOR, user=built_for("gfx90a"))
scenario("vector-generic", "rocm7", "gfx1102", VECTOR, user=built_for("gfx11-generic"))
scenario("vector-sibling", "rocm7", "gfx1032", VECTOR, user=built_for("gfx1030"))
scenario("vector-other-family", "rocm7", "gfx1100", VECTOR, user=built_for("gfx1030"), by_hand=True)
scenario("blender-without-kernels", "rocm6", "gfx1100", BLENDER, root=install("blender"))
