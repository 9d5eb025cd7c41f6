"""The web page: `page/` is its script, `api/` the Python that it calls, and `build/` packs both."""
