"""Tensors: encoders, the net file, the runtime and training."""
