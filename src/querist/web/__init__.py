"""`querist serve`: the review page and the HTTP API, as thin layers over the Python API."""
