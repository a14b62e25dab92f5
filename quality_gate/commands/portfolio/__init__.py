"""`portfolio`: many repositories on one yardstick."""
