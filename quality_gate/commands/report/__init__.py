"""`report`: the ranking of a repository, and its page."""
