import random

import pytest

from quality_gate.collectors.files.attributes import Attributes
from quality_gate.collectors.files.selection import Selection
from quality_gate.errors import UserError

DEFAULTS = {
    None: """app.py src/contest.py lib/pkg/testing/util.py src/flask/testing.py src/Latest.java src/external/api.ts
        src/main/java/com/example/App.java core/src/main/java/org/a/test/LoadTest.java src/com/example/App.java
        src/doc/render.rs src/spec/parse.go lib/t/a.c org/chart.py pkg/pods/a.go cmd/dist/a.go contests/a.py""",
    "test": """tests/a.py pkg/test/a.py t/helper/a.c a_test.go src/a.test.ts a.spec.js FooTest.java conftest.py
        pkg/test_a.py a/testdata/b.go a/fixtures/b.py src/test/java/A.java app/src/androidTest/kotlin/A.kt
        testsuite-osgi/src/main/java/A.java App.Tests/A.cs spec/a.rb src/__tests__/a.js src/tests.rs org/tests/a.py
        App.UnitTests/A.cs src/App.Tests.Unit/A.cs AppUITests/A.swift engines/a/spec/b.rb test.js""",
    "example": "examples/a.py crate/examples/a.rs example/src/main/java/A.java",
    "benchmark": "benches/a.rs a/benchmarks/b.py microbench/src/main/java/A.java",
    "documentation": "docs/conf.py doc/a.py Documentation/a.c",
    "vendored": """vendor/a.go a/node_modules/b.js pip/_vendor/a.py third_party/a.c deps/a.c ios/Pods/a.swift
        wwwroot/lib/a.js""",
    "generated": "a_pb2.py a.pb.go dist/a.js ui/dist/a.js A.Designer.cs",
    "minified": "static/a.min.js",
    "type declarations": "a.d.ts a.pyi",
    "unsupported language": "README.md Makefile a.py/b py",
}


@pytest.mark.parametrize("reason", DEFAULTS)
def test_defaults(reason):
    paths = DEFAULTS[reason].split()
    selection = Selection((), (), {})
    assert {path: selection.why_left_out(path) for path in paths} == dict.fromkeys(paths, reason)


def test_include_brings_back_and_exclude_wins():
    selection = Selection(("django/test/", "*.md"), ("old/", "runner.py", "!old/keep.py"), {})
    assert selection.why_left_out("django/test/client.py") is None
    assert selection.why_left_out("django/test/runner.py") == "excluded by the config"
    assert selection.why_left_out("a/old/b.py") == "excluded by the config"
    assert selection.why_left_out("a.md") == "unsupported language"
    assert selection.why_left_out("app.py") is None
    assert (selection.forces("django/test/client.py"), selection.forces("app.py")) == (True, False)


def test_a_bad_pattern_is_named():
    with pytest.raises(UserError, match="`exclude`"):
        Selection((), ("a\\",), {})


def test_attributes_override_paths_both_ways():
    root = b"\xef\xbb\xbfapi/** linguist-generated\r\nvendor/** -linguist-vendored\r\nblob.c binary\r\n"
    root += b"docs/** linguist-documentation=false\n*.min.js -linguist-generated\n# app.py binary\n"
    selection = Selection(
        ("api/b.py",), (), {".gitattributes": root, "api/.gitattributes": b"c.py -linguist-generated"}
    )
    expected = dict.fromkeys(("api/b.py", "api/c.py", "vendor/a.go", "docs/a.py", "a.min.js", "app.py"))
    expected |= {"api/a.py": "generated", "x/blob.c": "binary", "vendor/a_test.go": "test"}
    assert {path: selection.why_left_out(path) for path in expected} == expected
    assert [selection.forces(path) for path in ("api/a.py", "api/c.py", "vendor/a.go")] == [False, True, False]


def test_attributes_are_read_as_git_reads_them(repo):
    chance = random.Random(1)
    patterns = [
        "*",
        "*.c",
        "a",
        "a/",
        "a/*",
        "a/**",
        "/x.c",
        "**/b/*.c",
        "a/**/x.c",
        "[xy].c",
        "[^x].c",
        '"y z.c"',
        "?.c",
    ]
    paths = [folder + name for folder in ("", "a/", "b/", "a/b/", "a/a/b/") for name in ("x.c", "y.c", "y z.c", "x.h")]
    states = {"set": True, "true": True, "unset": False, "false": False}
    for _ in range(40):
        files = {}
        for name in (".gitattributes", "a/.gitattributes"):
            settings = ["mark", "-mark", "!mark", "mark=true", "mark=false", "macro", "text"]
            lines = [f"{chance.choice(patterns)} {chance.choice(settings)}\n" for _ in range(3)]
            files[name] = "".join(lines).encode()
        files[".gitattributes"] = b"[attr]macro mark\n" + files[".gitattributes"]
        repo.write(files)
        fields = repo.git("check-attr", "-z", "mark", "--", *paths).split("\0")
        ours = Attributes(files, ("mark",))
        assert [ours.of(path).get("mark") for path in paths] == [states.get(value) for value in fields[2::3]], files
