import random

import pytest

from quality_gate.collectors.files.attributes import Attributes
from quality_gate.collectors.files.selection import Selection
from quality_gate.collectors.files.tree_files import TreeFiles
from quality_gate.errors import UserError
from quality_gate.git.repository import Repository

PYTEST = "def test_a():\n    assert f()\n"
PROGRAM = 'if __name__ == "__main__":\n    run()\n'
OURS, THEIRS = "// Copyright 2020 Our Firm\n", "// Copyright (c) 2011 A Library's Authors\n"
CONTENTS = {
    "pkg/test_a.py": PYTEST,
    "org/tests/a.py": PYTEST,
    "shop/tests.py": "from django.test import TestCase\n",
    "stats/t_test.py": "def test_statistic(a, b):\n    return a - b\n",
    "lab/test_results.py": "class TestResult:\n    pass\n",
    "FooTest.java": "import org.junit.Test;\n",
    "ui/a.spec.js": "describe('a', () => {})\n",
    "test.js": "import test from 'ava'\n",
    "src/tests.rs": "#[test]\nfn a() {}\n",
    "spec/a_spec.rb": "RSpec.describe A do\nend\n",
    "engines/a/spec/b_spec.rb": "require 'rails_helper'\n",
    "AppUITests/A.swift": "import XCTest\n",
    "app/Unit/PayTest.php": "<?php class PayTest extends TestCase {}",
    "src/ab-tests/assign.test.ts": "it('a', () => {})\n",
    "src/ab-tests/__tests__/b.ts": "it('a', () => {})\n",
    "a/benchmarks/b.py": "import timeit\n",
    "pkg/examples/a.py": PROGRAM,
    "app/Models/Order.php": OURS,
    "app/Models/Vendor/Pay.php": OURS.replace("2020", "2024"),
    "extern/inflate.c": THEIRS,
    "pkg/vendor/six.py": THEIRS,
}
MANIFESTS = """crate/Cargo.toml web/package.json web/playground/css/package.json deps/zlib/LICENSE
    ios/Pods/Manifest.lock site/dev-docs/docusaurus.config.js samples/__init__.py pkg/vendor/__init__.py"""
DEFAULTS = {
    None: """app.py src/contest.py lib/pkg/testing/util.py src/flask/testing.py src/Latest.java src/external/api.ts
        src/main/java/com/example/App.java core/src/main/java/org/a/test/LoadTest.java src/com/example/App.java
        src/doc/render.rs src/spec/parse.go lib/t/a.c org/chart.py pkg/pods/a.go cmd/dist/a.go contests/a.py
        app/Models/Order.php app/Models/Vendor/Pay.php app/Models/LabTest.php app/docs/page.tsx app/api/test/route.ts
        stats/t_test.py lab/test_results.py external/stripe.py src/samples/lims.py src/ab-tests/assign.ts
        django/test/client.py league/fixtures/table.py src/benchmarks/index.ts app/examples/page.tsx perf/monitor.py
        samples/models.py app/generated/page.tsx Features/LabTests/LabTest.cs src/open-api.spec.ts deps/resolve.py
        app/third_party/stripe.py src/playground/Editor.tsx static/js/lib/dates.js lib/spec/parser.rb""",
    "test": """tests/a.py web/test/a.py t/helper/a.c a_test.go src/a.test.ts ui/a.spec.js FooTest.java conftest.py
        pkg/test_a.py a/testdata/b.go fixtures/b.py src/test/java/A.java app/src/androidTest/kotlin/A.kt shop/tests.py
        testsuite-osgi/src/main/java/A.java App.Tests/A.cs spec/a_spec.rb spec/support/a.rb src/__tests__/a.js
        src/tests.rs org/tests/a.py org/tests/helpers.py App.UnitTests/A.cs src/App.Tests.Unit/A.cs AppUITests/A.swift
        engines/a/spec/b_spec.rb test.js app/Unit/PayTest.php src/ab-tests/assign.test.ts src/ab-tests/__tests__/b.ts
        web/src/test/setup.ts go/parse/a_test.go go/parse/fixtures/a.go""",
    "example": """examples/a.py crate/examples/a.rs example/src/main/java/A.java pkg/examples/a.py
        web/playground/css/main.js ui/Button.stories.tsx""",
    "benchmark": "benches/a.rs a/benchmarks/b.py microbench/src/main/java/A.java",
    "documentation": "docs/conf.py doc/a.py Documentation/a.c web/docs/a.js site/dev-docs/src/a.js",
    "vendored": """vendor/a.go a/node_modules/b.js pip/_vendor/a.py third_party/a.c deps/zlib/a.c ios/Pods/a.swift
        wwwroot/lib/a.js extern/inflate.c pkg/vendor/six.py app/assets/js/vendor/a.js""",
    "generated": "a_pb2.py a.pb.go dist/a.js ui/dist/a.js A.Designer.cs src/generated/a.ts",
    "minified": "static/a.min.js",
    "type declarations": "a.d.ts a.pyi",
    "unsupported language": "README.md Makefile a.py/b py",
}
EXPECTED = {path: reason for reason, paths in DEFAULTS.items() for path in paths.split()}


@pytest.fixture
def select(repo):
    repository = Repository(repo.path)
    return lambda *rules: Selection(*rules, TreeFiles(repository.objects, {}))


def test_names_count_where_the_tree_or_the_content_bears_them_out(repo):
    repo.commit("All kinds", {path: CONTENTS.get(path, "x\n") for path in [*EXPECTED, *MANIFESTS.split()]})
    repository = Repository(repo.path)
    objects, head = repository.objects, repository.commit("HEAD")
    whole = Selection((), (), {}, TreeFiles(objects, objects.tree(head).files))
    assert whole.why_each_is_left_out(EXPECTED) == EXPECTED
    listed_on_demand = Selection((), (), {}, TreeFiles(objects, {}, head))
    assert {path: listed_on_demand.why_left_out(path) for path in EXPECTED} == EXPECTED


def test_of_what_only_history_has_the_name_is_believed(select):
    selection = select((), (), {})
    assert [selection.why_left_out(path) for path in ("a/tests/b.py", "test_a.py", "a.py")] == ["test", "test", None]


def test_include_brings_back_and_exclude_wins(select):
    selection = select(("django/test/", "*.md"), ("old/", "runner.py", "!old/keep.py"), {})
    assert selection.why_left_out("django/test/client.py") is None
    assert selection.why_left_out("django/test/runner.py") == "excluded by the config"
    assert selection.why_left_out("a/old/b.py") == "excluded by the config"
    assert selection.why_left_out("a.md") == "unsupported language"
    assert selection.why_left_out("app.py") is None
    assert (selection.forces("django/test/client.py"), selection.forces("app.py")) == (True, False)


def test_a_bad_pattern_is_named(select):
    with pytest.raises(UserError, match="`exclude`"):
        select((), ("a\\",), {})


def test_attributes_override_paths_both_ways(select):
    root = b"\xef\xbb\xbfapi/** linguist-generated\r\nvendor/** -linguist-vendored\r\nblob.c binary\r\n"
    root += b"docs/** linguist-documentation=false\n*.min.js -linguist-generated\n# app.py binary\n"
    selection = select(("api/b.py",), (), {".gitattributes": root, "api/.gitattributes": b"c.py -linguist-generated"})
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
