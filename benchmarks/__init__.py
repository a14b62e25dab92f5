"""Each module measures one claim of the docs: `python -m benchmarks.NAME --help`."""
