"""A file that people type or export gives the same result however Windows, macOS or an editor saved it."""

import json
import unicodedata

import pytest

from quality_gate import api
from tests.support import Repo, branchy

PATH = "app/bé.py"
NAMED = {
    "table.csv": f"path,warnings\n{PATH},7\napp/a.py,1\n",
    "lcov.info": f"SF:{PATH}\nDA:1,1\nDA:2,0\nend_of_record\n",
    "cobertura.xml": '<?xml version="1.0" encoding="utf-16"?>\n<coverage><class filename="app/a.py">'
    '<line number="1" hits="1"/></class></coverage>\n',
}
COMMITTED = {
    "pyproject.toml": '[tool.quality-gate]\nexclude = ["app/old.py"]\n',
    ".gitattributes": "# Ours\napp/made.py linguist-generated\n",
    ".mailmap": "Zoë Z <zoe@example.com>\n",
}
SAVED = {
    "BOM": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "CR": lambda text: text.replace("\n", "\r").encode(),
}


@pytest.fixture
def project(tmp_path):
    repo = Repo(tmp_path / "project")
    repo.write({name: branchy("run", 2) for name in (PATH, "app/a.py", "app/old.py", "app/made.py")})
    repo.git("add", "-A")
    repo.git("commit", "-qm", "Start", "--author=zz <zoe@example.com>")
    return repo


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_every_file_is_read_as_it_was_saved(project, save):
    project.commit(files={name: save(text) for name, text in COMMITTED.items()})
    project.write({name: save(unicodedata.normalize("NFD", text)) for name, text in NAMED.items()})
    report = api.report(project.path, metrics=[project.path / name for name in NAMED])
    found = {file["path"]: (file["metrics"]["warnings"], file["metrics"]["coverage"]) for file in report["files"]}
    assert found == {PATH: (7, 50), "app/a.py": (1, 100)}
    assert "Zoë Z" in json.dumps(api.explain(project.path / PATH), ensure_ascii=False)


def test_a_table_is_read_inside_a_markdown_fence(project):
    project.write({"table.csv": f"```csv\n{NAMED['table.csv']}```\n"})
    assert not [
        each for each in api.report(project.path, metrics=project.path / "table.csv")["notices"] if "``" in each
    ]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("quality-gate.toml", 'budget =\N{NO-BREAK SPACE}"2h"\n', "no-break space"),
        ("quality-gate.toml", "budget = “2h”\n", "left double quotation mark"),
        ("issues.json", '// Exported\n[{"number": 1}]\n', "comment or a Markdown fence on line 1"),
        (".quality-gate/marks.jsonl", '{"format": "1"}\n', "does not say its format"),
    ],
)
def test_the_message_names_the_cause(project, name, text, cause):
    project.write({name: text})
    with pytest.raises(api.UserError, match=cause):
        api.report(project.path, issues=[project.path / name] if name == "issues.json" else [])
