"""Wiring: the command line and the engine executables."""
