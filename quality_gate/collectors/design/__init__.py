"""Design metrics: each file is outlined alone, then the outlines are linked and measured together."""
