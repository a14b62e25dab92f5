"""A ranking as people read it: the records that `report` and `explain` share."""
