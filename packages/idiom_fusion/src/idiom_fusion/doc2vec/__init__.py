"""Paragraph vectors (Le and Mikolov, 2014): training with gensim, and a model free of pickles."""
