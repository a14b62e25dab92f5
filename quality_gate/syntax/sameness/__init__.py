"""The parts of "same code": what counts in a file, and what is only layout."""
