"""Training each kind of model: which rows it may learn from, the run, and the card."""
