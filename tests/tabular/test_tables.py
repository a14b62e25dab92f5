import csv
import io
import random

import pytest

from quality_gate.errors import UserError
from quality_gate.tabular.rows import read_rows

HEADER = ["name", "size", "depth"]
CELLS = [["a", "1", "2"], ["b", "3", ""]]


def cells(text, **options):
    table = read_rows(text.encode(), "t.csv", **options)
    return table.header, [row for _, row in table.rows]


@pytest.mark.parametrize(
    "text",
    [
        "name,size,depth\na,1,2\nb,3,\n",
        "\ufeffname;size;depth\r\na;1;2\r\nb;3;\r\n",
        "name\tsize\tdepth\ra\t1\t2\rb\t3",
        "sep=|\nname|size|depth\na|1|2\nb|3|\n",
        '"sep=;"\nname;size;depth\na;1;2\nb;3;\n',
        "Metrics, by file\n\nname,size,depth\n,,\na,1,2\n\nb,3,\n,,\n",
        "Metrics, by file;;\nMade 2024, in May;;\nname;size;depth\na;1;2\nb;3;\n",
        'name, "size", depth,,\n a , 1, 2,,\nb, 3,,,\n',
    ],
)
def test_saved_forms_read_alike(text):
    assert cells(text) == (HEADER, CELLS)


def test_rows_know_their_first_line():
    table = read_rows(b'title\n\nkey,note,note\r\nA,"one\r\ntwo",x\r\nB,three,y\r\n', "t.csv")
    assert table.header == ["key", "note", "note"]
    assert table.rows == [(4, ["A", "one\ntwo", "x"]), (6, ["B", "three", "y"])]


def test_commas_in_numbers_and_names_do_not_make_a_comma_table():
    assert cells("name;size, kB\na;1,5\nb;2,5\n") == (["name", "size, kB"], [["a", "1,5"], ["b", "2,5"]])
    assert cells("title\nsize\n1,5\n2,5\n") == (["size"], [["1,5"], ["2,5"]])


def test_semicolons_in_cells_do_not_make_a_semicolon_table():
    assert cells("key,labels\nA,bug;ui\nB,bug;db\n") == (["key", "labels"], [["A", "bug;ui"], ["B", "bug;db"]])


def test_the_caller_can_point_out_the_header():
    text = "Exported by,someone\nkey,type\nA,bug\n"
    assert cells(text, is_header=lambda row: "key" in row) == (["key", "type"], [["A", "bug"]])
    assert cells("id,type\nA,bug\n", is_header=lambda row: "key" in row)[0] == ["id", "type"]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"\n \n", "is empty"),
        ("name,size\né,1\n".encode("cp1252"), "not UTF-8"),
        ("name,size\na,1\n".encode("utf-16-le"), "not UTF-8"),
        (b"name,size\n" + b"a,1\n" * 9000 + b"\xe9,1\n", "not UTF-8"),
        (b'name,size\na,1\n"b,2\nc,3\n', "line 3: a quote is not closed"),
        (b"name,size\na,1,5\nb,2,5\n", "line 2 has 3 cells, but the header on line 1 has 2"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_names_its_cause(data, message):
    with pytest.raises(UserError, match=message):
        read_rows(data, "t.csv")


def test_what_csv_writes_is_read_back():
    chance = random.Random(1)
    pieces = ["a", "é", "1", ",", ";", "\t", '"', "\n", " "]
    for _ in range(300):
        header = [f"column {index}" for index in range(chance.randint(2, 5))]
        rows = [[f"x{''.join(chance.choices(pieces, k=2))}x" for _ in header] for _ in range(chance.randint(1, 6))]
        out = io.StringIO()
        csv.writer(out, delimiter=chance.choice(",;\t")).writerows([header, *rows])
        assert cells(out.getvalue()) == (header, rows)
