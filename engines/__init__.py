"""Rules and move choice. Knows no tensors and no wire format."""
