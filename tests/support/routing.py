"""Werkzeug compiles two functions for each route, which is most of the time that an app takes to
make. Thousands of tests make one each, from the same routes, so they share what is compiled.
"""

from werkzeug.routing import Rule

_compile, _compiled = Rule._compile_builder, {}


def _compile_once(rule, append_unknown=True):
    key = rule.rule, repr(rule.defaults), append_unknown
    if key not in _compiled:
        _compiled[key] = _compile(rule, append_unknown)
    return _compiled[key]


Rule._compile_builder = _compile_once
