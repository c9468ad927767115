"""The `defilade` command."""
