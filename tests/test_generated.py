"""Generated programs give the same results after any pass, and after all of them."""

import pytest
from generator.check import VARIATIONS, WHOLE_PIPELINE, Checker, Fault
from generator.model import source_text
from generator.programs import generate
from hypothesis import Phase, given, seed, settings
from hypothesis import strategies as st

# One integer makes a program. Failures shrink by the generator's own reducer, which knows
# the steps that keep a program's behaviour defined.
programs = st.integers(0, 2**32).map(generate)
seeded = {"database": None, "deadline": None, "phases": [Phase.generate]}


def check(options, examples):
    @seed(str(options))
    @settings(max_examples=examples, **seeded)
    @given(programs)
    def run(generated):
        program, stage = generated
        checker = Checker(stage)
        fault = checker.fault(source_text(program), [options])
        assert fault is None, checker.report(program, fault)

    run()


@pytest.mark.parametrize("options", WHOLE_PIPELINE, ids=str)
def test_whole_pipeline(options):
    check(options, 120)


@pytest.mark.parametrize("options", VARIATIONS, ids=str)
def test_each_pass_alone_and_other_options(options):
    check(options, 20)


def test_programs_cover_the_language():
    text = "".join(source_text(generate(number)[0]) for number in range(100))
    wanted = ["switch", "continue;", "do {", "inout ", "(out ", "mediump", "struct", "discard;"]
    wanted += ["mat2x3", "float[3](", "#version 100", "#version 330", "gl_Position", "++ :"]
    assert [each for each in wanted if each not in text] == []


def test_a_wrong_rewrite_is_found_and_reduced():
    class Faulty(Checker):
        def optimized(self, source, **options):
            return source.replace("continue;", "break;")

    for number in range(200):
        program, stage = generate(number)
        source = source_text(program)
        if "continue;" in source and (fault := Faulty(stage).fault(source, [{}])):
            break
    assert isinstance(fault, Fault)
    reduced = Faulty(stage).report(program, fault)
    assert "continue;" in reduced
    assert len(reduced) < len(source) / 2
