"""Finding an environment, and the repair that fits what made it."""

from case import case, each
from common import ubuntu
from formats import elf
from machine import HOME, Link
from software import python_env, torch
from wheels import extension

PROJECT = f"{HOME}/work/app"
WRONG = "app.wrong-build"
AUTOMATIC = "^python-packages"
INDEX = r"https://download\.pytorch\.org/whl/rocm7\.2"
CUDA = ("libtorch_cuda.so",)


def environment(m, prefix, settings="", version="3.12", conda=False):
    """One that is not active. Returns its site-packages."""
    if conda:
        m.files |= {f"{prefix}/conda-meta/history": "", f"{prefix}/bin/python{version}": elf("", ("libc.so.6",))}
        m.files[f"{prefix}/bin/python3"] = Link(f"python{version}")
    else:
        m.files[f"{prefix}/pyvenv.cfg"] = f"home = /usr/bin\n{settings}"
        m.files[f"{prefix}/bin/python3"] = Link("/usr/bin/python3")
    return f"{prefix}/lib/python{version}/site-packages"


def cuda_set(prefix, files=(), **traits):
    m = ubuntu("rx7900xtx")
    site = environment(m, prefix, **traits)
    torch(m, "2.9.0", site)
    extension(m, site, "torchvision", "0.24.0", CUDA, ["torch==2.9.0"])
    m.files |= dict(files)
    return m


@each({"venv": "venv", "dot-venv": ".venv"}, WRONG, args=f"--app {PROJECT}", count="1", action=f"{AUTOMATIC} torch torchvision --index-url {INDEX}")
def python_project_with(name):
    return cuda_set(f"{PROJECT}/{name}")


@case(WRONG, args=f"--app {PROJECT}/.venv/bin/python3", action=AUTOMATIC)
def python_made_by_uv():
    return cuda_set(f"{PROJECT}/.venv", settings="uv = 0.9.0\n")


@case(WRONG, args=f"--app {PROJECT}/.venv/bin/train", action=AUTOMATIC)
def python_named_by_a_script():
    return cuda_set(f"{PROJECT}/.venv", {f"{PROJECT}/.venv/bin/train": f"#!{PROJECT}/.venv/bin/python3\n"})


@case(WRONG, args=f"--app {PROJECT}", action=f"uv add --project {PROJECT} --index rocm={INDEX} 'torch>0' 'torchvision>0'", never=f"{AUTOMATIC}|pip ")
def python_locked_by_uv():
    return cuda_set(f"{PROJECT}/.venv", {f"{PROJECT}/uv.lock": ""}, settings="uv = 0.9.0\n")


@case(WRONG, args=f"--app {PROJECT}", action=f"pixi add --manifest-path {PROJECT} --pypi torch torchvision", never=f"{AUTOMATIC}|pip ")
def python_locked_by_pixi():
    return cuda_set(f"{PROJECT}/.pixi/envs/default", conda=True)


@each({"in-its-cache": f"{HOME}/.cache/pypoetry/virtualenvs/my-app-Zk3_b1Qx-py3.12", "in-the-project": f"{PROJECT}/.venv"},
      WRONG, args=f"--app {PROJECT}", action=f"poetry -C {PROJECT} add --source rocm torch@latest torchvision@latest", never=f"{AUTOMATIC}|pip ")  # fmt: skip
def python_locked_by_poetry(prefix):
    return cuda_set(prefix, {f"{PROJECT}/poetry.lock": "", f"{PROJECT}/pyproject.toml": '[project]\r\nname = "My_App"\r\n'})


CONDA = f"{HOME}/miniforge3/envs/app"
CONDA_PROJECT = {f"{PROJECT}/environment.yml": "name: app # ours\n", f"{HOME}/.conda/environments.txt": f"{HOME}/miniforge3\n{CONDA}\n"}


@case(WRONG, args=f"--app {PROJECT}", action=AUTOMATIC)
def python_in_conda_from_pip():
    return cuda_set(CONDA, CONDA_PROJECT, conda=True)


@case(WRONG, args=f"--app {CONDA}", action=f"conda remove --force -p {CONDA} pytorch torchvision", never=AUTOMATIC)
def python_in_conda_from_conda():
    return cuda_set(CONDA, {f"{CONDA}/conda-meta/{name}-0_0.json": "{}" for name in ("pytorch-2.9.0", "torchvision-0.24.0")}, conda=True)


@case(WRONG, args=f"--app {CONDA}", says=r"\.local/lib", action="pip uninstall -y torch $", never=f"{AUTOMATIC}|pip install|conda remove")
def python_users_packages_hide_condas():
    m = ubuntu("rx7900xtx")
    torch(m, "2.7.1+rocm6.3", environment(m, CONDA, conda=True))
    torch(m, "2.9.0", f"{HOME}/.local/lib/python3.12/site-packages")
    return m


@case(WRONG, action="-m venv", never=f"{AUTOMATIC}|/usr/bin/python3 -m pip")
def python_managed_by_the_system():
    m = ubuntu("rx7900xtx")
    m.files["/usr/lib/python3.12/EXTERNALLY-MANAGED"] = ""
    torch(m, "2.9.0", f"{HOME}/.local/lib/python3.12/site-packages")
    return m


@case(WRONG, says="pyenv/versions/3.11.9", action=AUTOMATIC)
def python_behind_pyenvs_shim():
    m = ubuntu("rx7900xtx")
    prefix = f"{HOME}/.pyenv/versions/3.11.9"
    m.files |= {f"{HOME}/.pyenv/shims/python3": m.files["/usr/bin/python3"], f"{HOME}/.pyenv/version": "3.11.9\n", f"{prefix}/bin/python3": elf("", ("libc.so.6",))}
    m.env["PATH"] = f"{HOME}/.pyenv/shims:{m.env['PATH']}"
    torch(m, "2.9.0", f"{prefix}/lib/python3.11/site-packages")
    return m


@each({"exact": "3.11.9\n", "series": "3.11\n", "windows": "# ours\r\n3.11.9\r\n", "escaping": "../../../../usr\n3.11.9\n"},
      WRONG, says="pyenv/versions/3.11.9", action=AUTOMATIC)  # fmt: skip
def python_chosen_by_pyenv_local(choice):
    m = python_behind_pyenvs_shim()
    for other in ("3.11.2", "3.12.4"):
        m.files[f"{HOME}/.pyenv/versions/{other}/bin/python3"] = elf("", ("libc.so.6",))
    m.files |= {f"{HOME}/.pyenv/version": "3.12.4\n", f"{PROJECT}/.python-version": choice, f"{PROJECT}/src/main.py": ""}
    m.env["PWD"] = f"{PROJECT}/src"
    return m


@case(WRONG, args=f"--app {PROJECT}", action=r"uv venv --python 3\.1", never=AUTOMATIC)
def python_too_old_for_any_wheel():
    return cuda_set(f"{PROJECT}/.venv", version="3.8")


@case(WRONG, action=r"amd\.com", never=r"pytorch\.org")
def python_newer_than_the_first_index():
    m = ubuntu("rx7900xtx")
    torch(m, "2.15.0")
    return m


@each({"gone": Link("/usr/bin/python3.10"), "replaced": Link("/usr/bin/python3.13")},
      "app.interpreter-broken", args=f"--app {PROJECT}/.venv/bin/python3", says=r"python3\.10, which is gone|now starts Python 3\.13")  # fmt: skip
def python_interpreter(link):
    m = ubuntu("rx7900xtx")
    torch(m, "2.7.1+rocm6.3", environment(m, f"{PROJECT}/.venv"))
    m.files |= {f"{PROJECT}/.venv/bin/python3": link, "/usr/bin/python3.13": elf("", ("libc.so.6",))}
    return m


@case(WRONG, args=f"--app {HOME}/ml/.venv", says="cupy-cuda12x 13.4.0 is a CUDA build")
def python_only_a_package_that_no_row_names():
    m = ubuntu("rx7900xtx")
    extension(m, python_env(m), "cupy-cuda12x", "13.4.0", ("libcudart.so.12",), ())
    return m


@case(infos="app.on-cpu", near=WRONG)
def healthy_python_cuda_build_only_in_the_current_folder():
    return cuda_set(f"{PROJECT}/.venv", {"/proc/4242/cwd": Link(PROJECT)})
