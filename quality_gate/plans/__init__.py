"""The fewest steps that would let a function pass: found on estimates, then carried out on a copy and measured."""
