"""A small repository with a past that is known."""

from tests.support import branchy

HOT = "app/core/hot.py"


def hot_source(fixes):
    """`tangled` is lines 1 to 42 and takes every fix; `easy` starts at line 45."""
    return branchy("tangled", 20).replace("return None", f"return {fixes}") + "\n\n" + branchy("easy", 1)


def grow(repo):
    """HOT is fixed five times by author-b, each time with app/twin.py. Thirty other files stay calm."""
    files = {f"app/calm/m{n:02}.py": branchy(f"calm{n}", 1 + n % 4) for n in range(30)}
    files |= {HOT: hot_source(0), "app/twin.py": "A = 0\n", "web/ui.js": "function show(a) {\n  return a;\n}\n"}
    repo.commit("Add the application", files | {"tests/test_hot.py": branchy(), "notes.txt": "text\n"})
    for number in range(1, 6):
        changes = {HOT: hot_source(number), "app/twin.py": f"A = {number}\n"}
        repo.commit(f"Fix crash {number} in tangled", changes, author="author-b", days=100)
    return repo
