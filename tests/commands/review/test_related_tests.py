from quality_gate import api

SOURCE = "class App:\n    def url_for(self):\n        return {}\n"


def test_a_test_that_only_names_the_class_did_not_change_with_the_method(repo):
    repo.commit("Start", {"core.py": SOURCE.format(1)})
    tests = {"tests/test_urls.py": "App().url_for()\n", "tests/test_other.py": "App().run()\n"}
    repo.commit("Change", {"core.py": SOURCE.format(2), **tests})
    (stop,) = api.review(repo.path, base="HEAD^")["inspection"]
    assert stop["tests"] == ["tests/test_urls.py"]


def test_a_nested_function_is_tested_through_the_one_around_it(repo):
    source = "def build():\n    def inner():\n        return {}\n    return inner\n"
    repo.commit("Start", {"core.py": source.format(1)})
    repo.commit("Change", {"core.py": source.format(2), "tests/test_making.py": "build()\n"})
    (stop,) = api.review(repo.path, base="HEAD^")["inspection"]
    assert (stop["function"], stop["tests"]) == ("build.inner", ["tests/test_making.py"])
