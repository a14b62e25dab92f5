from tests.support import branchy

TIDY = branchy("tidy", 1)
LOOPS = "".join(
    f"    for row{n} in rows.part({n}):\n        if row{n} > limit{'.up' * n} and total:\n"
    f"            if limit[{n}]:\n                total += row{n}{' + 1' * n}\n"
    for n in range(6)
)
TANGLE = f"def tangle(rows, limit):\n    total = 0\n{LOOPS}    return total\n"
LAST_FIX = "Fix crash on <b>empty</b> input \x1b[31m [see](http://example.com)"


def make_history(repo):
    """`parse` in app/a.py, from line 6, is by far the riskiest function."""
    calm = {f"app/calm{n}.py": branchy(f"calm{n}", n % 3) for n in range(12)}
    repo.commit("Start", calm | {"app/a.py": f"{TIDY}\n{branchy('parse', 4)}"})
    for branches, message in enumerate(["Fix crash on a tab", "Fix wrong total", LAST_FIX], 5):
        repo.commit(message, {"app/a.py": f"{TIDY}\n{branchy('parse', branches)}"}, days=20)
    return repo
