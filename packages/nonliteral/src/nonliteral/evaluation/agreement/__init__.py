"""How far two labellings of the same text agree, and where they differ."""
