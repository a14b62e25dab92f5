"""How a grammar's tree becomes the model. What differs by language is in `syntax/grammars/`."""
