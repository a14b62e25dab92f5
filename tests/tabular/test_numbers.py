import random

import numpy as np
import pytest

from quality_gate.errors import UserError
from quality_gate.tabular.sheet import Sheet

NAN = np.nan


def column(cells, delimiter=";", beside="1", decimal=None):
    rows = [("name", "size", "other"), *((f"row{index}", cell, beside) for index, cell in enumerate(cells))]
    text = "\n".join(delimiter.join(f'"{cell}"' for cell in row) for row in rows)
    return Sheet(text.encode(), "t.csv", decimal=decimal).values("size")


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1,5", "1,234", "1.234", "-,5"], [1.5, 1.234, 1234, -0.5]),
        (["1.5", "1,234", "1.234", "1e3"], [1.5, 1234, 1.234, 1000]),
        (["1.234.567", "1.234", "1.234,5"], [1234567, 1234, 1234.5]),
        (["1 234", "1\u00a0234,5", "1'234", "\u22123", "+4"], [1234, 1234.5, 1234, -3, 4]),
        (["12,34,567", "0.125"], [1234567, 0.125]),
        (["85%", "7,5 %", "0"], [85, 7.5, 0]),
        (["", "NA", "n/a", "-", "NaN", "#N/A", "null", "0"], [NAN] * 7 + [0]),
        (["TRUE", "false"], [1, 0]),
    ],
)
def test_spellings(cells, expected):
    np.testing.assert_array_equal(column(cells), expected)


def test_what_settles_a_doubt():
    assert column(["1,234"], beside="0,5") == [1.234]
    assert column(["1,234"], beside="0.5") == [1234]
    assert column(["1.234"], decimal=",") == [1234]
    assert column(["1.234"], delimiter=",") == [1.234]


@pytest.mark.parametrize(
    ("cells", "delimiter", "message"),
    [
        (["7", "1,234"], ",", "'1,234' on line 3 may be a decimal or a number of thousands.*--decimal"),
        (["7", "1.234"], ";", "'1.234' on line 3 may be a decimal"),
        (["1.5", "2,5"], ";", "'1.5' on line 2 and '2,5' on line 3 have different decimal marks"),
        (["85%", "0.9"], ";", "'85%' on line 2 is a percentage, but '0.9' on line 3 is not"),
        *((["1", "2", text], ";", "on line 4 is not a number") for text in ("inf", "1e999", "1_0", "1,2,3", "e", "%")),
        (["1.5"] * 500 + ["1-2"], ";", "'1-2' on line 502 is not a number"),
        (["1.5"] * 500 + ["1e999"], ";", "'1e999' on line 502 is not a number"),
    ],
)
def test_doubts_and_faults_name_line_and_value(cells, delimiter, message):
    with pytest.raises(UserError, match=f"t.csv, column 'size': .*{message}"):
        column(cells, delimiter)


@pytest.mark.parametrize("seed", range(12))
def test_long_columns_read_back_in_any_convention(seed):
    chance = random.Random(seed)
    mark, separator = chance.choice([(".", ""), (".", ","), (",", ""), (",", "."), (",", " ")])
    values = [round(chance.uniform(-3000, 9000), chance.choice([0, 3])) for _ in range(chance.choice([5, 2500]))]
    values.insert(chance.choice([0, len(values)]), 0.5)
    cells = [f"{value:,}".removesuffix(".0").translate({ord("."): mark, ord(","): separator}) for value in values]
    np.testing.assert_array_equal(column([*cells, ""]), [*values, NAN])
