"""The three-headed encoder tagger. Only the `training` folder needs torch."""
