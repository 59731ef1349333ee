import sys

from chowder.cli import main

if __name__ == "__main__":
    sys.exit(main())
