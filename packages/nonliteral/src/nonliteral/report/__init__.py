"""The report: one HTML file that holds the labelled text, and the scripts that show it.

The reader can change labels and thresholds, so everything is counted in the page. Python only
writes the data, a sentence at a time, and joins the files of ``styles`` and ``scripts`` around it.

A corpus folder is too large for that. Its summary is counted here, and the page only shows it.
"""
