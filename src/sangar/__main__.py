"""`python -m sangar` is the `sangar` command."""

from sangar.cli.main import main

if __name__ == "__main__":
    main()
