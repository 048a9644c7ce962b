from itertools import count

from jinja2 import DictLoader

from tablee_templates.sharing import SharingEnvironment

PARTS = {
    "inner": "{% set run = runs() %}{% macro say() %}{{ word }}{{ run }} {% endmacro %}",
    "outer": '{% import "inner" as inner with context %}'
    "{% macro say() %}{{ inner.say() }}{% endmacro %}",
    "any": "{% import which as part with context %}{% macro say() %}{{ part.say() }}{% endmacro %}",
}


def says(name):
    return f'{{% import "{name}" as part with context %}}{{{{ part.say() }}}}'


def page(source):
    environment = SharingEnvironment(loader=DictLoader(PARTS | {"page": source}))
    environment.globals["runs"] = count(1).__next__
    return environment.get_template("page")


def test_a_part_is_run_once_for_each_page():
    template = page(says("inner") + says("outer") + says("outer"))
    assert [template.render(word="a") for _ in range(2)] == ["a1 a1 a1 ", "a2 a2 a2 "]


def test_a_part_is_run_again_when_what_it_reads_has_changed_however_deep():
    for name in ("inner", "outer", "any"):
        template = page(f"{{% for word in 'ab' %}}{says(name)}{{% endfor %}}")
        assert template.render(which="inner") == "a1 b2 "
