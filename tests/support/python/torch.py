"""The stand-in for PyTorch, in both of its builds: as much as the `python` proof uses."""

import ctypes
import os

from . import version

__version__ = version.__version__
_library = ctypes.CDLL(os.path.join(os.path.dirname(__file__), "lib", "libtorch_hip.so" if version.hip else "libtorch_cuda.so"))


class Tensor:
    def __init__(self, values: list[int]) -> None:
        self.values = values

    def __matmul__(self, other: "Tensor") -> "Tensor":
        matrix = (ctypes.c_uint * len(self.values))(*self.values)
        if status := _library.square_on_gpu(matrix):
            raise RuntimeError(f"HIP error {status}")
        return Tensor(list(matrix))

    def sum(self) -> "Tensor":
        return Tensor([sum(self.values)])

    def item(self) -> int:
        return self.values[0]


def ones(rows: int, columns: int, device: str) -> Tensor:
    if not version.hip:
        raise RuntimeError("Found no NVIDIA driver on your system.")
    return Tensor([1] * rows * columns)


class cuda:
    @staticmethod
    def get_device_name(index: int) -> str:
        name = ctypes.create_string_buffer(256)
        _library.hipDeviceGetName(name, len(name), index)
        return name.value.decode()


def main() -> None:
    print(__version__)
