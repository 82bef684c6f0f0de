"""The bootstrap's .632 estimate of the test error."""

from core.base.numeric import Floats
from core.evaluation.history import Summary

_OUT_OF_BAG_SHARE = 0.632


def e632(apparent: Floats | float, out_of_bag: Floats) -> Floats:
    """`apparent` is the training error of the model fitted on all rows."""
    return (1 - _OUT_OF_BAG_SHARE) * apparent + _OUT_OF_BAG_SHARE * out_of_bag


def e632_summary(apparent: Floats, out_of_bag: Summary) -> Summary:
    sd = None if out_of_bag.sd is None else _OUT_OF_BAG_SHARE * out_of_bag.sd
    return Summary(e632(apparent, out_of_bag.mean), sd, out_of_bag.count)
