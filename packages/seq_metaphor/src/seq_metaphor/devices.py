"""Where torch computes, and in which precision."""

import torch

from figcorpus import InputError


def torch_device(name: str) -> torch.device:
    """Turn "auto", "cpu" or "cuda" into a device that exists."""
    name = str(name)  # A torch.device will do too.
    if name not in ("auto", "cpu", "cuda"):
        raise InputError(f'There is no device "{name}". Choose from auto, cpu, cuda.')
    if name == "cpu" or not torch.cuda.is_available():
        if name == "cuda":
            raise InputError(
                f"The device cuda was asked for, but torch {torch.__version__} finds no CUDA GPU. "
                "Use the device cpu, or install a CUDA build of torch."
            )
        return torch.device("cpu")
    return torch.device("cuda")


def has_bfloat16(device: torch.device) -> bool:
    """Tell whether the hardware has bfloat16 instructions. Emulated, it is slower than float32."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    probe = getattr(torch.cpu, "_is_avx512_bf16_supported", None)
    return bool(probe and probe())
