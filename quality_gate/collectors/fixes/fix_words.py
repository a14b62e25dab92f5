"""The vocabulary of commit messages. Words are lower-case, with no apostrophe, and a hyphen parts them."""


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


FIXES = word_set("fix fixes fixed fixing fixup fixups bugfix bugfixes bugfixing hotfix hotfixes refix unbreak")

# In a title, one of these is enough.
FAULTS = word_set(
    """bug bugs buggy regression regressions regressed crash crashes crashed crashing segfault segfaults segv sigsegv
    oops npe npes deadlock deadlocks deadlocked livelock leak leaks leaked leaking memleak hang hangs hanging stuck race
    races racy overflow overflows underflow overrun overread corruption corrupted corrupts corrupting broken broke
    breakage incorrect incorrectly wrong wrongly erroneous erroneously mistake mistakenly accidentally inadvertently
    faulty bogus spurious improper improperly correctly properly uninitialized uninitialised unhandled uncaught
    vulnerability xss cve flaky flakey glitch thinko forgot forgotten defect repair repaired workaround panics
    nullpointerexception classcastexception concurrentmodificationexception indexoutofboundsexception
    arrayindexoutofboundsexception stackoverflowerror attributeerror keyerror indexerror nameerror unboundlocalerror
    unicodedecodeerror unicodeencodeerror recursionerror zerodivisionerror corrected corrects correcting misplaced
    malfunction starvation lockup lockups oob uaf mishandled mishandling miscalculation miscalculated bustage
    correction"""
)

# In a title that does not set out to add something, these describe what went wrong.
SYMPTOMS = word_set("fail fails failing failed breaks doesnt didnt wasnt wont throws should shouldnt")

# These point to a fix, but it takes more than one.
HINTS = SYMPTOMS | word_set(
    """failure failures error errors exception exceptions problem problems missing missed prevent prevents prevented
    preventing avoid avoids ensure ensures guard protect correct proper invalid unexpected unexpectedly inconsistent
    inconsistency mismatch lost stale twice null nil panic thrown typeerror valueerror cause causes caused causing dont
    cannot cant isnt reported reproduce reproduced solve solves solved resolved silently forever bad dangling undefined
    coverity valgrind fuzzer instability unusable wouldnt couldnt werent resulted resulting happens happened triggers
    triggered noticed spotted supposed garbage corrupt incomplete overwritten overwrites freed freeing truncated unable
    gracefully unintended unintentionally confused unsafe exceed exceeds"""
)
# These add to a hint in the title, and mean nothing alone.
CIRCUMSTANCES = word_set(
    "when if while during even handle handles handled handling check empty ignored respect honor honour issue issues"
)

# Several words that tell of a fault, keyed by the word that is looked for first.
FAULT_PHRASES = {
    "free": r"(?:use after|double) free",
    "bounds": r"out of bounds",
    "off": r"off by (?:one|1)",
    "false": r"false (?:positive|negative)s?",
    "loop": r"(?:infinite|endless|busy) loop",
    "recursion": r"(?:infinite|endless) recursion",
    "zero": r"(?:division|divide|div) by zero",
    "loss": r"data loss",
    "null": r"null (?:pointer|ptr|deref\w*|check)|(?:against|for) null",
    "work": r"(?:doesnt|dont|didnt|not|cant|wont) work|now work",
    "working": r"(?:not|stopped) working",
    "works": r"works again",
    "correct": r"use (?:the )?correct",
    "proper": r"use (?:the )?proper",
    "account": r"into account",
    "right": r"use the right",
    "around": r"works? around",
}

# Phrases in which a word above tells of no fault.
HARMLESS = (
    r"fixed (?:size[ds]?|width|length|point|numbers?|rate|delay|strings?|set|amount|seed|position|thread|buffers?)"
    r"|(?:a|an|use|using|with|w) fixed"
    r"|(?:not|no|wont|dont|doesnt|cant|without|never|nor)(?: a| an| yet| really| the| be)?"
    r" (?:fix\w*|bugs?|bugfix|regressions?)|(?:todo|will|should|to be) fix(?:ed)?|fix ?mes?"
    r"|bugs? (?:report\w*|track\w*|template|bounty|number|url|link)|bugs? ?fix release"
    r"|(?:linear|logistic|ridge|lasso|kernel|isotonic|softmax) regression|regression (?:test\w*|suite|coverage|models?)"
    r"|(?:leak|race|deadlock|crash) (?:detect\w*|report\w*|check\w*|track\w*)|stack overflow (?:question|answer|link)"
    r"|error (?:messages?|codes?|handl\w*)|fail fast"
    r"|broke (?:up|out|apart)|broken (?:up|out|down|into)|low hanging"
)

# What a fix is of when it mends no behaviour: anywhere in the title, or only as the thing that is fixed.
PLAINLY_COSMETIC = word_set("typo typos spelling readme readme.md changelog docs documentation lint linting")
COSMETIC = PLAINLY_COSMETIC | word_set(
    """misspelling misspellings misspelled misspelt grammar grammatical wording readme.rst javadoc javadocs doc godoc
    rustdoc jsdoc manpage tutorial copyright cosmetic cosmetics checkstyle findbugs checkpatch flake8 pep8 eslint clippy
    rubocop golint codespell lints nit nits nitpick nitpicks codestyle checksrc typehint typehints typechecking
    mypy pyright commit.ci faq"""
)
# With one of these, docs or style are what the product works on.
BEHAVIOUR = word_set("handling parsing parser plugin checker detection generation")
COSMETIC_OBJECTS = (
    r"(?:comments?|docstrings?|docblocks?|white ?spaces?|style|styling|formatting|indent|indentation|spacing"
    r"|warnings?|links?|examples?|naming|punctuation|capitali[sz]ation|licen[sc]e|type hint(?:s|ing)?|type annotations?"
    r"|review|feedback|conflicts?|coverage|badges?|pylint|ruff|sparse|linter|typing|markdown|rst)"
)

# The first word of a title that sets out to do something other than mend.
FEATURES = word_set(
    """add adds added adding implement implements implemented implementing introduce introduces introduced support
    supports new feat feature create created initial provide expose enable extend document documented deprecate
    deprecated bump bumped upgrade upgraded prepare teach optimize optimise speed version"""
)
# The first word of a title that could be anything, but is seldom a fix.
UPKEEP = word_set(
    """update updated updates improve improved remove removed replace replaced disable allow allows clarify port ported
    release released"""
)
REFACTORINGS = word_set(
    """refactor refactors refactored refactoring refactorings restructure restructured restructuring reorganize
    reorganized reorganise reorganised cleanup cleanups simplify simplified simplifies simplification tidy
    deduplicate"""
)
REFACTORING_VERBS = word_set("rename renamed move moved extract extracted inline split factor clean cleaned unify")

CONVENTIONAL_FIXES = word_set("fix fixes bugfix hotfix bug")
CONVENTIONAL_OTHERS = word_set("feat feature docs doc documentation style refactor perf release enh sty")
# A fix of the build or of a test is a fix, if the title says so.
CONVENTIONAL_CHORES = word_set("chore test tests build ci deps")

EMOJI_TYPES = {
    "fix": ("🐛", "🐞", "🚑", "🩹", "🔒", "💚", ":bug:", ":beetle:", ":ambulance:", ":adhesive_bandage:", ":lock:"),
    "feat": ("✨", "🎉", ":sparkles:", ":tada:"),
    "docs": ("📝", "📚", "✏", "💡", "🌐", ":memo:", ":books:", ":pencil:", ":pencil2:", ":bulb:"),
    "style": ("🎨", "🚨", ":art:", ":rotating_light:"),
    "refactor": ("♻", "🚚", ":recycle:", ":truck:"),
    "perf": ("⚡", ":zap:"),
    "release": ("🔖", "⬆", ":bookmark:", ":arrow_up:"),
}

FORMATTERS = word_set(
    "black prettier gofmt gofumpt rustfmt yapf autopep8 isort astyle uncrustify spotless ktlint scalafmt dprint"
)
FORMATTING_VERBS = word_set("apply applied run ran format formatted autoformat")
# A title that only reformats has one of these, and else only the words that follow.
LAYOUT = FORMATTERS | word_set(
    """reformat reformats reformatted reformatting reindent reindented blacken blackened autoformat fmt format formatted
    formatting whitespace whitespaces indent indentation pep8 tabs untabify rewrap style"""
)
LAYOUT_FILLERS = FIXES | word_set(
    """a all and apply applied applying auto automatic automatically base cargo change changes chore ci clang clean
    cleanup cleanups code codebase coding commit consistent convert correct endings entire errors everything file files
    for from go google hooks in issues java line lines minor more new normalize of on only over pre project python ran
    re remove removed repo repository rest ruff run some source sources space spaces strip tests the to trailing tree up
    use using via whole with"""
)
