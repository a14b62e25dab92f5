"""What a file's text shows of its purpose, without a parse: tests, a benchmark, a program, or somebody else's code."""

import re

_HEADER_BYTES = 3000

_JVM_TESTS = (
    rb"^[ \t]*(?:@(?:\w*Test|TestFactory|RunWith|ExtendWith|Property)\b"
    rb"|import (?:static )?(?:org\.(?:junit|testng|scalatest|specs2|scalacheck)"
    rb"|junit|munit|spock|kotlin\.test|io\.kotest))"
    rb"|(?:extends|:) +\w*(?:TestCase|TestBase|Suite|Spec|Specification)\b|extends +(?:Abstract|Base)\w*Test\b"
)
_SCRIPT_TESTS = (
    rb"^[ \t]*(?:describe|it|test|suite|context|QUnit\.\w+|Deno\.test)(?:\.\w+)*\s*[(`]"
    rb"|['\"](?:vitest|@jest/globals|mocha|chai|ava|tape|tap|node:test|bun:test"
    rb"|@playwright/test|@testing-library/\S+)['\"]"
)
_C_TESTS = (
    rb"^[ \t]*(?:(?:TYPED_)?TEST(?:_[A-Z_]+)?|BOOST_\w+_CASE|SCENARIO|START_TEST|(?:ASSERT|EXPECT)_\w+)\s*\("
    rb"|#\s*(?:include|import)\s*[<\"]\S*(?:gtest|gmock|catch2|doctest|cmocka|unity|XCTest|QTest|QtTest)|\bmain\s*\("
)
_TESTS = {
    # A statistic or a laboratory's result can be named `test_...` too, so a test has to assert something.
    "python": rb"^[ \t]*(?:import|from) .*\b(?:pytest|unittest|absltest|hypothesis|TestCase)\b"
    rb"|\A(?=(?s:.*?)^[ \t]*(?:async )?def test)(?s:.*?)(?:^[ \t]*|\.)assert",
    "javascript": _SCRIPT_TESTS,
    "typescript": _SCRIPT_TESTS,
    "java": _JVM_TESTS,
    "kotlin": _JVM_TESTS,
    "scala": _JVM_TESTS,
    "groovy": _JVM_TESTS,
    "csharp": rb"^[ \t]*(?:\[(?:Fact|Theory|Test|TestCase|TestFixture|TestMethod|TestClass)\b|using (?:Xunit|NUnit))",
    "swift": rb"^[ \t]*(?:@testable )?import (?:XCTest|Testing|Quick)\b|^[ \t]*@testable\b",
    "php": rb"extends\s+[\w\\]*(?:TestCase|Unit|TestBase)\b|^use (?:PHPUnit|Codeception)"
    rb"|^(?:it|test|describe)\(|->assert",
    "ruby": rb"^[ \t]*(?:RSpec\.|describe |require(?:_relative)? .*(?:spec_helper|rails_helper|test_helper|minitest))"
    rb"|< *[\w:]*(?:TestCase|Minitest::Test|IntegrationTest)\b",
    "rust": rb"^[ \t]*#!?\[(?:\w+::)?(?:test|rstest|cfg\(test\))",
    "go": rb"\*testing\.[TBF]\b",
    "c": _C_TESTS,
    "cpp": _C_TESTS,
    "objective-c": _C_TESTS,
}
_TESTS_ELSEWHERE = rb"(?i)^[ \t]*(?:(?:describe|it|test)\s*[(\"]|assert)|\b(?:eunit|testthat|Test::More|function test)"
_BENCHMARK = (
    rb"^[ \t]*(?:@Benchmark\b|\[Benchmark\b|#\[bench\]|BENCHMARK\w*\(|bench\(|def (?:time|bench)_|func Benchmark)"
    rb"|^[ \t]*(?:import|from|use|require|const) .*\b(?:timeit|pyperf|criterion|tinybench|mitata|benchmark)\b"
)
_PROGRAM = rb"^if __name__ == |^[ \t]*(?:\w+ )*(?:func|fn|fun|int|void) [mM]ain\(|\A#!"
_NOTICE = rb"(?i)(?:copyright|\(c\)|\xc2\xa9|@license|@preserve|spdx-license)[^\n]*"


def defines_tests(data: bytes, language: str) -> bool:
    return re.search(_TESTS.get(language, _TESTS_ELSEWHERE), data, re.M) is not None


def is_benchmark(data: bytes) -> bool:
    return re.search(_BENCHMARK, data, re.M) is not None


def is_program(data: bytes) -> bool:
    """Whether it is started by hand, and not imported."""
    return re.search(_PROGRAM, data, re.M) is not None


def rights_holder(data: bytes) -> bytes:
    """The letters of the header's first line about copyright, so that years and layout do not count. May be empty."""
    notice = re.search(_NOTICE, data[:_HEADER_BYTES])
    return re.sub(rb"[^a-z]", b"", notice[0].lower()) if notice else b""
