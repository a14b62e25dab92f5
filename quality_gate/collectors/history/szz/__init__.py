"""SZZ: which commit introduced the bug that a fix mended."""
