"""What a patch alone tells about a change."""
