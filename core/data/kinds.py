"""What a column's values make it fit for."""

import numpy as np

from core.data.cells import is_number
from core.data.table import Column

MOST_VALUES = 30  # of a label that is guessed, and of text that is never free text


def is_candidate(column: Column) -> bool:
    """Whether it could be a label: 2 to 30 values, all text or all whole numbers."""
    if column.words:
        return 2 <= column.distinct <= MOST_VALUES and (not column.number_count or is_numeric(column))
    # The first rows rule most columns out at no cost.
    if len(set(column.numbers[:100][~np.isnan(column.numbers[:100])].tolist())) > MOST_VALUES:
        return False
    return 2 <= column.distinct <= MOST_VALUES and is_whole(column)


def is_whole(column: Column) -> bool:
    return not column.words and bool((column.distinct_numbers == np.floor(column.distinct_numbers)).all())


def is_numeric(column: Column) -> bool:
    """Over 90% numbers, counting those with the other decimal mark. Any word in it is then a fault."""
    if not column.words:
        return True
    if column.number_count > 0.9 * column.filled:
        return True
    counted = zip(column.words, column.word_counts.tolist(), strict=True)
    others = sum(count for word, count in counted if word[-1].isdigit() and is_number(word))
    return column.number_count + others > 0.9 * column.filled
