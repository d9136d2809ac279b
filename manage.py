#!/usr/bin/env python
from pnfs.cli import main

if __name__ == "__main__":
    main()
