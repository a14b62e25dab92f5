"""What a Python or Java file declares and mentions, from which the design metrics are made."""
