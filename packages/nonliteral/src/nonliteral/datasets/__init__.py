"""Labelled data to learn from and to measure on: named data sets, users' files, downloads."""
