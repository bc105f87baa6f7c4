"""`python -m oneply`, which is how `torchrun` starts it."""

import sys

from oneply.bin.main import main

if __name__ == "__main__":
    sys.exit(main())
