"""Python packages as an installer leaves them."""

from collections.abc import Sequence
from typing import Any

from formats import elf
from machine import Files, Machine


def wheel(m: Machine, site: str, name: str, version: str, files: Files, requires: Sequence[str] = (), installer: str = "pip") -> None:
    info = f"{name.replace('-', '_')}-{version}.dist-info"
    needs = "".join(f"Requires-Dist: {need}\n" for need in requires)
    files = files | {f"{info}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n{needs}", f"{info}/INSTALLER": f"{installer}\n"}
    sizes = {path: len(entry) if isinstance(entry, (str, bytes)) else "" for path, entry in files.items()}
    files[f"{info}/RECORD"] = "".join(f"{path},,{size}\r\n" for path, size in sizes.items())
    m.files |= {f"{site}/{path}": entry for path, entry in files.items()}


def extension(m: Machine, site: str, name: str, version: str, needs: Sequence[str], requires: Sequence[str] = ("torch",), **traits: Any) -> None:
    """A package with one native library."""
    module = name.replace("-", "_")
    files: Files = {f"{module}/__init__.py": "# its code\n", f"{module}/_C.so": elf("_C.so", tuple(needs), **traits)}
    wheel(m, site, name, version, files, requires)


def triton(m: Machine, site: str, name: str, version: str, backend: str) -> None:
    files: Files = {"triton/__init__.py": f"# {name}\n", "triton/_C/libtriton.so": elf("libtriton.so", text=backend * 40)}
    wheel(m, site, name, version, files | {f"triton/backends/{backend}/driver.c": ""})
