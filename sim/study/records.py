"""Tidy tables as plain rows, which become CSV files or, on request, DataFrames."""
from typing import TYPE_CHECKING, Any, Dict, List, Mapping, Union

from sim.study.estimate import Difference, Estimate

if TYPE_CHECKING:
    from pandas import DataFrame

Records = List[Dict[str, Any]]


def spelled_out(figures: Mapping[str, Union[Estimate, Difference]]) -> Dict[str, Any]:
    """A column for each figure, with interval columns beside a sampled one."""
    columns = {}
    for name, figure in figures.items():
        columns[name] = figure.value
        if not figure.exact:
            columns.update({f"{name}_low": figure.low, f"{name}_high": figure.high})
    return columns


def columns_of(records: Records) -> List[str]:
    """Every column, in the order of the fullest row."""
    fullest = [max(records, key=len)] if records else []
    return list({column: None for record in fullest + records for column in record})


def frame(records: Records) -> "DataFrame":
    import pandas  # slow to import, and only Python users need it

    return pandas.DataFrame(records, columns=columns_of(records))
