"""Results, and the table of their layers. Offsets are half-open and count code points."""
