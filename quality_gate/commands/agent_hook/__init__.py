"""`agent-hook`: the verdict on the edit that a coding agent has just made."""
