"""The commits below a tip, their authors, and the versions of files that they made."""
