"""The sizes that keep memory bounded and time linear. ``docs/limits.md`` lists them for users."""

# Text past these is cut, and nothing is lost.
LONGEST_WORD = 1000
MOST_WORDS = 20_000  # In a sentence.
LONGEST_SENTENCE = 2_000_000

# A file past these is refused.
LONGEST_ROW = 20_000_000  # Also a JSON record, or a CoNLL-U sentence.
MOST_COLUMNS = 16_384  # As in Excel.
MOST_SHEET_ROWS = 1_048_576  # Likewise.
DEEPEST_XML = 500
LONGEST_TAG = 5_000_000  # Expat before 2.6 takes quadratic time over one.

# The characters from which a file's layout is told. One that has no more is read before it is used.
HEAD = 1_000_000
