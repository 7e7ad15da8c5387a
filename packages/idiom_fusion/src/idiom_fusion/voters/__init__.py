"""The voters: each is a representation of context, and a rule that votes by it."""
