"""Section 5 of Estibals: one Tate pairing on the model of the coprocessor, for several D."""

from pairwarp import reference

from .tables import Table, beside

DIGITS = [7, 14, 32, 97]

PAPER_DIGITS = 14
PAPER_CYCLES = 428_853
PAPER_MULTIPLIER_CYCLES = 37_289 * 7  # the products of its table 4
PAPER = {
    "cycles in all": PAPER_CYCLES,
    "multiplier busy": f"{PAPER_MULTIPLIER_CYCLES / PAPER_CYCLES:.0%}",
    "macro-operations": 464,
    "both programs, kbit": 24,
}


def _figures(curve: reference.Curve, digits: int) -> dict[str, object]:
    machine = curve.coprocessor(digits)
    run, program = machine.run(curve.g1, curve.g2), machine.program
    return {
        "cycles in all": run.cycles,
        **{f"in `{phase}`": cycles for phase, cycles in run.phases.items()},
        "cycles of a product in F_q": program.routines["a * b"],
        "multiplier busy": f"{run.multiplier_cycles / run.cycles:.0%}",
        "ports busy": f"{run.port_accesses / (2 * run.cycles):.0%}",
        "micro-instructions": program.micro_instructions,
        "macro-operations": program.macro_operations,
        "both programs, kbit": round(program.bits / 1024),
    }


def table(curve: reference.Curve) -> Table:
    columns = {digits: _figures(curve, digits) for digits in DIGITS}
    for name, printed in PAPER.items():
        columns[PAPER_DIGITS][name] = beside(columns[PAPER_DIGITS][name], printed)
    return Table(
        "Estibals, section 5: one Tate pairing on the coprocessor",
        ["figure", *(f"D = {digits}" for digits in DIGITS)],
        [[name, *(column[name] for column in columns.values())] for name in columns[PAPER_DIGITS]],
    )
