import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from quality_gate.commands.init.config_files import ConfigFile, merged
from quality_gate.commands.init.yaml_text import yaml_with
from quality_gate.errors import UserError

ENTRY = {"repos": [{"repo": "local"}]}


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("a.yml", "# Why.\n", "# Why.\nrepos:\n  - repo: local\n"),
        ("a.yml", "repos: # None yet.", "repos: # None yet.\n  - repo: local\n"),
        ("a.yml", "repos: []\n", 'repos: [{"repo": "local"}]\n'),
        (
            "a.yml",
            "repos:\n  - a: |\n      b\n# Why.\nc: 1\n",
            "repos:\n  - a: |\n      b\n  - repo: local\n# Why.\nc: 1\n",
        ),
        ("a.yml", "\ufeffrepos:\r\n- a: é # Why.\r\n", "\ufeffrepos:\r\n- a: é # Why.\r\n- repo: local\r\n"),
        ("a.toml", "# Why.\nrepos = [{a = 1}]\n", '# Why.\nrepos = [{a = 1}, {repo = "local"}]\n'),
        ("a.json", '{\n\t"é": 1\n}', '{\n\t"é": 1,\n\t"repos": [\n\t\t{\n\t\t\t"repo": "local"\n\t\t}\n\t]\n}\n'),
    ],
)
def test_all_else_stays_as_it_was(tmp_path, name, before, after):
    (tmp_path / name).write_bytes(before.encode())
    assert ConfigFile(tmp_path, name).add(ENTRY) == [f"Added the gate to {name}. Commit it."]
    assert (tmp_path / name).read_bytes() == after.encode()


@pytest.mark.parametrize(
    ("name", "data", "line"),
    [
        ("a.yml", b"other: &list\n- a\nrepos: *list\n", "  - repo: local"),
        ("a.yml", b"repos: [", "  - repo: local"),
        ("a.yml", b"repos: 3", "  - repo: local"),
        ("a.yml", "repos: []".encode("utf-16"), "  - repo: local"),
        ("a.toml", b"repos = ", 'repo = "local"'),
        ("a.json", b"{ // Why.\n}", '      "repo": "local"'),
        ("a.json", b"[]", '      "repo": "local"'),
    ],
)
def test_what_cannot_be_edited_gets_the_lines_in_its_own_notation(tmp_path, name, data, line):
    (tmp_path / name).write_bytes(data)
    assert line in ConfigFile(tmp_path, name).add(ENTRY)
    assert (tmp_path / name).read_bytes() == data


def test_a_link_out_of_the_repository_is_refused(tmp_path):
    (tmp_path / "repo").mkdir()
    (tmp_path / "repo/.claude").symlink_to(tmp_path)
    with pytest.raises(UserError, match="outside the repository"):
        ConfigFile(tmp_path / "repo", ".claude/settings.json")


TABLES = st.recursive(
    st.dictionaries(
        st.sampled_from("xy"), st.lists(st.text("ab\n #:", max_size=4), min_size=1, max_size=2), min_size=1
    ),
    lambda inner: st.dictionaries(st.sampled_from("ab"), inner, min_size=1),
    max_leaves=4,
)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(TABLES, TABLES, st.sampled_from([True, False, None]), st.sampled_from([2, 4]))
def test_yaml_means_what_was_asked(old, addition, flow, indent):
    text = yaml.safe_dump(old, default_flow_style=flow, indent=indent)
    assert yaml.safe_load(yaml_with(text, addition)) == merged(old, addition)
