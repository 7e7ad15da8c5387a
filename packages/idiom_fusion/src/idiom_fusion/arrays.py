"""Names for array types, and the similarity that every voter uses."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, issparse

Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]
Indices = NDArray[np.intp]
Vectors: TypeAlias = Floats | csr_array  # A row for each usage.


def unit_rows(vectors: Vectors) -> Vectors:
    """Scale each row to length 1. A row of zeros stays as it is."""
    lengths = np.sqrt((vectors * vectors).sum(axis=1))
    scaled = vectors / np.where(lengths > 0, lengths, 1)[:, None]
    return csr_array(scaled) if issparse(scaled) else scaled


def cosines(these: Vectors, those: Vectors) -> Floats:
    """Return the cosine of every pair of rows, as one product (Liu and Hwa, eqs. 1, 4 and 5)."""
    products: Any = unit_rows(these) @ unit_rows(those).T
    return np.asarray(products.toarray() if issparse(products) else products)


def centred(vectors: Floats, centre: Floats) -> Floats:
    """Take away what all rows share. A row of zeros has no evidence, and gains none."""
    return np.where(vectors.any(axis=1, keepdims=True), vectors - centre, 0)
