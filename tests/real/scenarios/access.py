"""Users who may not open the GPU."""

from scenario import BLAS, LLAMA, scenario

scenario("llama-not-in-render", "rocm6", "gfx1100", LLAMA, root="gpasswd -d user render")
scenario("blas-not-in-render", "rocm7", "gfx1100", BLAS, root="gpasswd -d user render")
