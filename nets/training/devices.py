"""Where a net is trained, and in what precision."""

import os
import time

import torch

from oneply.engines.errors import OptionError
from oneply.nets.training.data.batches import Batch
from oneply.nets.training.losses import compute_losses
from oneply.nets.training.models.network import Network
from oneply.nets.training.settings import Hyperparameters

_WORTHWHILE_GAIN = 1.1


def find_device(name: str) -> torch.device:
    present = {
        "cuda": torch.cuda.is_available(),
        "mps": torch.backends.mps.is_available(),
        "cpu": True,
    }
    if name == "auto":
        name = next(kind for kind, is_present in present.items() if is_present)
    if not present[name]:
        raise OptionError(f"this torch finds no {name} device; use --device auto")
    if name != "cuda":
        return torch.device(name)
    torch.set_float32_matmul_precision("high")
    torch.cuda.set_device(index := int(os.environ.get("LOCAL_RANK", 0)))
    return torch.device(name, index)


def bfloat16_is_faster(network: Network, batch: Batch) -> bool:
    """By trial. Many processors only emulate it, many times slower than they run float32."""

    def seconds(half_precision: bool) -> float:
        started = time.perf_counter()
        loss = compute_losses(network, batch, half_precision).objective(Hyperparameters())
        loss.backward()  # type: ignore[no-untyped-call]
        loss.item()  # Waits for the device.
        return time.perf_counter() - started

    # Where a processor lacks it, torch's fallback could take minutes over one batch.
    if next(network.parameters()).is_cpu and not torch.ops.mkldnn._is_mkldnn_bf16_supported():
        return False
    try:
        half, full = (min(seconds(setting) for _ in range(3)) for setting in (True, False))
    except (RuntimeError, TypeError):  # The device has no bfloat16.
        return False
    return full > _WORTHWHILE_GAIN * half
