"""The core's teacher as a CUDA kernel, through NVIDIA's driver alone."""

import ctypes
import sys
from ctypes import byref, c_char_p, c_int, c_size_t, c_void_p
from functools import cache

import torch

from oneply.engines.errors import OptionError
from oneply.engines.extras import require_extra
from oneply.nets.core.build import build_ptx

_OLDEST_CAPABILITY = (8, 0)
_WARPS_A_BLOCK = 16
# The search is recursive, so the compiler cannot work this out.
_STACK_BYTES = 24 * 1024
# The numbers that cuda.h gives these.
_STACK_LIMIT, _HAS_TIMEOUT, _MOST_REGISTERS = 0, 17, 0
# A block takes all the registers of a multiprocessor, so some are left for training.
_REGISTERS, _SHARE_OF_PROCESSORS = 128, 0.82


@cache
def _driver() -> ctypes.CDLL:
    return ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")


def _call(name: str, *arguments: object) -> None:
    if status := getattr(_driver(), name)(*arguments):
        _driver().cuGetErrorString(status, byref(text := c_char_p()))
        raise OptionError(f"the GPU cannot run the teacher: {(text.value or b'').decode()}")


class CudaKernel:
    """It runs on a stream of its own, beside training."""

    def __init__(self, encoder: str, device: torch.device) -> None:
        if device.type != "cuda" or torch.cuda.get_device_capability(device) < _OLDEST_CAPABILITY:
            raise OptionError("--gpu-teacher needs an NVIDIA GPU of compute capability 8 or more")
        require_extra("gpu", "--gpu-teacher", "ziglang")
        self.device = device
        self._stream = torch.cuda.Stream(device)  # type: ignore[no-untyped-call]
        _call("cuDeviceGetAttribute", byref(has_timeout := c_int()), _HAS_TIMEOUT, device.index)
        if has_timeout.value:
            raise OptionError(
                "--gpu-teacher needs a GPU that has no time limit for a display's sake"
            )
        _call("cuCtxSetLimit", _STACK_LIMIT, c_size_t(_STACK_BYTES))
        option = 1, byref(c_int(_MOST_REGISTERS)), byref(c_void_p(_REGISTERS))
        _call("cuModuleLoadDataEx", byref(module := c_void_p()), build_ptx(encoder), *option)
        self._function = c_void_p()
        _call("cuModuleGetFunction", byref(self._function), module, b"play_games")
        processors = torch.cuda.get_device_properties(device).multi_processor_count
        self._blocks = max(1, int(_SHARE_OF_PROCESSORS * processors))
        self.warps = self._blocks * _WARPS_A_BLOCK
        self.free_bytes = torch.cuda.mem_get_info(device)[0]

    def launch(self, address: int) -> None:
        """Of a Launch, as core/gpu/kernels.c has it. It returns at once."""
        self._stream.wait_stream(torch.cuda.current_stream(self.device))
        shape = self._blocks, 1, 1, 32 * _WARPS_A_BLOCK, 1, 1
        stream, arguments = c_void_p(self._stream.cuda_stream), ctypes.pointer(c_void_p(address))
        _call("cuLaunchKernel", self._function, *shape, 0, stream, byref(arguments), None)

    def wait(self) -> None:
        self._stream.synchronize()
