"""Headless Neovim, set up with the very lines of the docs."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.servers.samples import TANGLE
from tests.test_docs import WITH_COMMAND, blocks


@pytest.mark.skipif(not shutil.which("nvim"), reason="needs Neovim 0.12")
def test_neovim_shows_findings_lenses_and_hovers(fixed, tmp_path):
    (settings := tmp_path / "init.lua").write_text(*blocks("servers.md", "lua"))
    head = "def tangle(rows, limit):  # 😀é"
    homes = {f"XDG_{kind}_HOME": str(tmp_path) for kind in ("CONFIG", "DATA", "STATE", "CACHE")}
    script = Path(__file__).with_name("neovim.lua")
    done = subprocess.run(
        ["nvim", "--headless", "-n", "-u", settings, "app/a.py", "-S", script, "-c", "cquit"],
        cwd=fixed.path,
        env=os.environ | homes | {"PATH": WITH_COMMAND, "TANGLE": TANGLE.replace("def tangle(rows, limit):", head)},
        capture_output=True,
        timeout=200,
    )
    assert done.returncode == 0, done.stderr
    shown = json.loads(done.stdout)
    assert (shown["code"], shown["line"], shown["end_byte"]) == ("new-in-tail", 0, len(head.encode()))
    assert "Fix wrong total" in shown["hover"]
    assert shown["lens"].startswith("risk rank 1 of")
