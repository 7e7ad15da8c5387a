"""The part of the encoder tagger that needs the ``torch`` extra."""
