"""A model's scores on labelled data, and the agreement between two labellings."""
