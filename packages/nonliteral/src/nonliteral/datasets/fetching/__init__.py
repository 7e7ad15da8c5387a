"""Filling the data folder from the data sets' sources, and checking what it holds."""
