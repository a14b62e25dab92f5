"""Tells from one line of a patch whether it starts a function or a class, in any language."""

import re

LONGEST_HEAD = 300

_STATEMENT = (
    rb"(?:if|else|elif|for|foreach|while|do|switch|case|catch|try|with|return|throw|new|await|assert|match|when|using"
    rb"|lock|synchronized ?\(|raise|yield|print|go|defer|and|or|not)\b"
)
_HEADS = (
    # pub fn name
    rb"(?:[\w()\[\]@]++ )*?(?:def|fn|fun|func|function|sub|class|struct|impl|interface|enum|trait|object)[ *<(]",
    # static int name(
    rb"(?:(?:[\w:<>,.?*&\[\]]++|\([\w, ]++\)) ++)++[*&]*+[\w:~#]++ ?(?:<[^(]*>)?\((?!.*;\s*$)",
    # name(a): Type {
    rb"[\w:~#]++ ?(?:<[^(]*>)?\([^()]*+\)(?:: .*|[\w ]*)\{\s*$",
    # name(type a, with the type of its result on the line above
    rb"[\w:~]++\((?:void\)|(?:const |struct )?[\w:]++[*&]* [*&]*\w++[,)])(?!.*;\s*$)",
    # const name = (a) =>
    rb"(?:\w++ )*[\w.]++(?:: [^=]*+)? ?[=:] (?:async )?(?:function\b|(?:<.*>)?\(.*\).*=>|\w++ =>)",
    rb"(?:export )?const \w++ = (?:async )?(?:<.*>)?\(\{?\s*$",
)
_HEAD = re.compile(rb"[ \t]*+(?!%b)(?:%b)" % (_STATEMENT, b"|".join(_HEADS)))


def is_head(line: bytes) -> bool:
    return bool(_HEAD.match(line, 0, LONGEST_HEAD))
