"""What each analysis returns. A result is its JSON document, and the published schemas come from these types."""

SCHEMA_VERSION = 1
