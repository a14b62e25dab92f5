from quality_gate.reporters.screen import Screen

PLACE = "src/main/java/org/example/parser/states/TokeniserState.java:1243-1277"


def test_prose_is_wrapped_before_a_path_is_broken(monkeypatch):
    monkeypatch.setenv("COLUMNS", "110")
    screen = Screen()
    screen.table(["Where", ">Lines", "Why"], [(PLACE, 18, "changed together eleven times, " * 4)])
    assert PLACE in screen.text()
    assert screen.text().count("eleven") == 4
