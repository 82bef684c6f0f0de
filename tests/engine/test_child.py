import os
import time

import pytest

from core.child import ChildCrashed, ChildTimedOut, in_child
from core.errors import InputError
from core.settings import Boosting


def items(*call, **limits):
    return [item for item in in_child(*call, **limits) if item is not None]


def test_items_arrive_in_order_whatever_is_printed():
    assert items(range, 3) == [0, 1, 2]
    assert items(map, print, ["noise"]) == []


def test_failures_become_errors():
    with pytest.raises(InputError, match="rounds"):
        items(Boosting, 0)
    with pytest.raises(ChildCrashed, match="status 3"):
        items(os._exit, 3)
    with pytest.raises(ChildTimedOut):
        items(time.sleep, 60, seconds_per_item=0.1)
