import pytest

from quality_gate.collectors.groups.workspace import Workspace
from quality_gate.project import Project

PATHS = ["libs/a/src/x", "libs/a/x", "libs/b/x", "libs/other/x", "scripts/x"]
NPM = {f"libs/{name}/package.json": f'{{"name": "{name}"}}' for name in ("a", "b", "other")}
POM = '<?xml version="1.0"?><project xmlns="http://maven.apache.org/POM/4.0.0">{}</project>'
WORKSPACES = {
    "npm": NPM | {"package.json": '\ufeff{"workspaces": ["./libs/*/", "!libs/other"]}'},
    "yarn": NPM | {"package.json": '{"workspaces": {"packages": ["libs/a", "libs/b"]}}'},
    "pnpm": NPM | {"pnpm-workspace.yaml": "packages:\r\n  # all\r\n  - 'libs/**'\r\n  - '!**/other/**'\r\n"},
    "cargo": {f"libs/{name}/Cargo.toml": f'[package]\nname = "{name}"' for name in ("a", "b", "other")}
    | {"Cargo.toml": '[workspace]\nmembers = ["libs/a"]\nexclude = ["libs/other"]'},
    "go": {f"libs/{name}/go.mod": f"// one\nmodule {name}\n" for name in ("a", "b", "other")}
    | {"go.work": "go 1.25\nuse (\n\t./libs/a // first\n\t// ./libs/other\n)\nuse ./libs/b\n"},
    "maven": {
        f"libs/{name}/pom.xml": POM.format(
            f"<parent><artifactId>up</artifactId></parent><artifactId>{name}</artifactId>"
        )
        for name in ("a", "b", "other")
    }
    | {"pom.xml": POM.format("<modules><module>libs/a</module><module>libs/b/pom.xml</module></modules>")},
    "gradle": {
        "settings.gradle": "include 'a',\n  ':b'\n// include 'other'\nincludeBuild('libs/other')\n"
        "project(':a').projectDir = file('libs/a')\nproject(':b').projectDir = new File(\"$rootDir/libs/b\")\n"
    },
    "uv": {f"libs/{name}/pyproject.toml": f'[project]\nname = "{name}"' for name in ("a", "b", "other")}
    | {"pyproject.toml": '[tool.uv.workspace]\nmembers = ["libs/*"]\nexclude = ["libs/other"]'},
    "side by side": {"libs/a/setup.py": "from setuptools import setup\nsetup(name='a')", "libs/b/go.mod": "module b"},
}


def workspace_of(repo, files, paths=PATHS):
    commit = repo.commit(files=files)
    with Project(repo.path) as project:
        tree = project.objects.tree(commit).files
        cold, warm = (Workspace(tree, paths, project.objects, project.cache) for _ in range(2))
    assert (list(map(cold.package_of, paths)), cold.damaged) == (list(map(warm.package_of, paths)), warm.damaged)
    return warm


@pytest.mark.parametrize("kind", WORKSPACES)
def test_only_what_is_declared_is_a_package(repo, kind):
    workspace = workspace_of(repo, WORKSPACES[kind])
    packages = list(map(workspace.package_of, PATHS))
    assert [package.folder for package in packages] == ["libs/a", "libs/a", "libs/b", "", ""]
    assert [package.name for package in packages[:3]] == ["a", "a", "b"]
    assert workspace.has_packages
    assert not workspace.damaged


def test_a_gradle_project_lies_where_its_name_says(repo):
    workspace = workspace_of(repo, {"settings.gradle.kts": 'include(\n  ":libs:a",\n  "scripts",\n)'})
    assert [workspace.package_of(path).name for path in PATHS] == ["libs:a", "libs:a", ".", ".", "scripts"]


def test_a_manifest_for_tools_does_not_make_a_workspace(repo):
    files = {"go.mod": "module app", "tools/go.mod": "module tools"}
    assert not workspace_of(repo, files, ["tools/x", *(f"src/{number}" for number in range(20))]).has_packages


def test_damaged_manifests_are_named(repo):
    files = {"package.json": "{", "pom.xml": "<a", "Cargo.toml": "=", "pnpm-workspace.yaml": "[", "lerna.json": "[]"}
    assert set(workspace_of(repo, files | NPM).damaged) == files.keys() - {"lerna.json"}
