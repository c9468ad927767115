"""Scripts that write files which are checked in: pages, pictures, maps, fixtures and hashes."""
