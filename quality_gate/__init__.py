"""Where the next bugs will be, which lines to read, and whether a change made things worse."""

__version__ = "0.2.0"
