"""`python -m defilade` is the `defilade` command."""

from defilade.cli import main

if __name__ == "__main__":
    main()
