"""Programs whose repair depends on where they came from."""

from scenario import BLENDER, HASHCAT, LLAMA, MODEL, TINY, Job, export, install, remove, scenario

UNASKED = Job(LLAMA.command, LLAMA.works, "--for llama.cpp")
NO_BACKEND = remove("libggml0-backend-hip")

scenario("llama-not-installed", "bare", "gfx1100", UNASKED, root="apt-get -q update", ways=("check",))
scenario("llama-without-its-backend-on-an-rx6600", "rocm6", "gfx1032", MODEL, root=NO_BACKEND, user=TINY)
scenario("llama-told-to-offload-nothing", "rocm6", "gfx1030", MODEL, user=f"{TINY}; {export('LLAMA_ARG_N_GPU_LAYERS=0')}")
scenario("blender-with-its-compiler", "rocm6", "gfx1100", BLENDER, root=install("blender", "hipcc"))
scenario("hashcat-without-a-driver", "rocm6", "gfx1100", HASHCAT, root=remove("rocm-opencl-icd"))
