"""How a grammar's tree becomes the model."""
