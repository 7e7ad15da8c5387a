"""Training an encoder tagger: which rows it may learn from, the run, and the card."""
