"""Making nets. train.py is the place to start. Nothing that serves moves imports this."""

from pathlib import Path

RECIPES = Path(__file__).parent / "recipes"
