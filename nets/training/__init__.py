"""Labelling, datasets and the trainer. Nothing that serves moves imports this."""
