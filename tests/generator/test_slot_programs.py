"""The generator's checks accept its own slot programs, and refuse wrong or unsafe ones."""

from dataclasses import replace

import pytest
from generate.curve import Curve
from generate.formulas import tower
from generate.formulas.textbook import KnownAnswer
from generate.slots.checks import check_pairing, check_routines, prove_bounds
from generate.slots.headers import compile_programs, programs_header
from generate.slots.machine import Opcode

# Its limbs have room for only one unreduced factor in a product of Fp2.
CURVE = Curve("bn254")
CONSTANTS, PROGRAMS = compile_programs(CURVE)
FINAL = PROGRAMS["FINAL_EXPONENTIATION"]


@pytest.fixture(scope="module")
def known():
    return KnownAnswer.of(CURVE)


def altered(program, name, opcodes, **changes):
    """With `changes` to the start of a routine's first run of these opcodes."""
    code = list(program.routines[name])
    found = [instruction.opcode for instruction in code]
    place = next(k for k in range(len(code)) if found[k : k + len(opcodes)] == opcodes)
    code[place] = replace(code[place], **changes)
    return replace(program, routines=program.routines | {name: code})


@pytest.mark.parametrize(
    ("opcodes", "changes", "reason"),
    [
        (
            [Opcode.ADD, Opcode.LOAD_FACTOR, Opcode.ADD_TO_FACTOR],
            {"opcode": Opcode.ADD_UNREDUCED},
            "a product overflows",
        ),
        ([Opcode.ADD, Opcode.STORE], {"opcode": Opcode.ADD_UNREDUCED}, "may not be below p"),
        ([Opcode.LOAD], {"operand": FINAL.slots}, "no such slot"),
        ([Opcode.LOAD], {"operand": 1}, "an odd slot"),
        ([Opcode.LOAD], {"opcode": Opcode.CONSTANT, "operand": len(CONSTANTS)}, "no such constant"),
        ([Opcode.LOAD], {"degree": 1}, "may not be below p"),
        ([Opcode.XI], {"degree": 1}, "no such instruction"),
        ([Opcode.ADD], {"opcode": Opcode.LOAD_IF_ZERO}, "nothing has been tested"),
        ([Opcode.LOAD_FACTOR], {"opcode": Opcode.ADD}, "not used at once"),
        ([Opcode.MULTIPLY], {"opcode": Opcode.SCALE}, "a factor is missing"),
    ],
)
def test_an_unsafe_program_is_refused(opcodes, changes, reason):
    prove_bounds(CURVE, CONSTANTS, FINAL)
    with pytest.raises(ValueError, match=f"routine MULTIPLY: .*({reason})"):
        prove_bounds(CURVE, CONSTANTS, altered(FINAL, "MULTIPLY", opcodes, **changes))


@pytest.mark.parametrize("program", PROGRAMS.values(), ids=PROGRAMS)
def test_any_routine_that_loses_its_last_store_is_refused(program):
    check_routines(CURVE, CONSTANTS, program)
    for name, code in program.routines.items():
        wrong = replace(program, routines=program.routines | {name: code[:-1]})
        with pytest.raises(ValueError, match=f"{name} does not compute its formulas"):
            check_routines(CURVE, CONSTANTS, wrong)


def test_a_store_to_another_variable_is_refused():
    stray = replace(FINAL.routines["SAVE"][-1], operand=FINAL.source.frame_slots)
    wrong = replace(FINAL, routines=FINAL.routines | {"SAVE": [*FINAL.routines["SAVE"], stray]})
    with pytest.raises(ValueError, match="SAVE spoils a variable"):
        check_routines(CURVE, CONSTANTS, wrong)


@pytest.mark.parametrize("name", ["MILLER_LOOP", "FINAL_EXPONENTIATION"])
def test_a_program_that_stops_short_is_refused(known, name):
    check_pairing(CURVE, CONSTANTS, PROGRAMS, known)
    source = PROGRAMS[name].source
    short = replace(PROGRAMS[name], source=replace(source, steps=source.steps[:-1]))
    with pytest.raises(ValueError, match="does not lead to the pairing"):
        check_pairing(CURVE, CONSTANTS, PROGRAMS | {name: short}, known)


def test_a_wrong_formula_gives_no_header(monkeypatch, known):
    monkeypatch.setattr(tower, "xi", lambda a: a)
    with pytest.raises(ValueError, match="does not lead to the pairing"):
        programs_header(CURVE, *compile_programs(CURVE), known)
