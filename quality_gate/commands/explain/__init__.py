"""`explain`: why one package, file or function ranks where it does."""
