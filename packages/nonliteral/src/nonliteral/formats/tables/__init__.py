"""CSV and Excel, which share one table: a row for each token."""
