"""The algorithms of Aranha et al. and of Azarderakhsh et al., against PARI/GP."""

import pytest
from known_answers import combinations, load, names
from pairwarp import reference

KIND = "optimal_ate"
NAMES = [name for name in names("engine") if name.startswith("bn")]

# The choices that act on the Miller loop, and on the final exponentiation. The rest act on both.
LOOP = ["coordinates", "line_product", "expansion"]
HARD_PART = ["squaring", "final_exponentiation"]


def products(counts):
    return counts["fp.mul"] + counts["fp.sqr"]


def check(name, all_choices):
    curve = reference.curve(name)
    answer = load("engine", name)["known_answers"][-1]
    for choices in all_choices:
        assert curve.pairing(answer["P"], answer["Q"], KIND, **choices) == answer["e"], choices


@pytest.mark.parametrize("name", NAMES)
def test_known_answers(name):
    curve = reference.curve(name)
    for answer in load("engine", name)["known_answers"]:
        assert curve.pairing(answer["P"], answer["Q"], KIND) == answer["e"]


@pytest.mark.parametrize("name", NAMES)
def test_each_choice_in_each_tower(name):
    menu = reference.curve(name).choices(KIND)
    alone = [{choice: value} for choice, values in menu.items() for value in values[1:]]
    check(name, alone + combinations({key: menu[key] for key in ("coordinates", "formulas")}))


@pytest.mark.parametrize("name", ["bn254n", "bn446-beta2"])  # a D-type and an M-type twist
@pytest.mark.parametrize("part", [LOOP, HARD_PART], ids=["loop", "hard_part"])
def test_every_combination_within_a_part(name, part):
    menu = reference.curve(name).choices(KIND)
    check(name, combinations({key: menu[key] for key in [*part, "formulas"]}))


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_every_combination(name):
    check(name, combinations(reference.curve(name).choices(KIND)))


def test_the_projective_pairing_is_within_3_percent_of_the_papers_products():
    curve = reference.curve("bn254n")
    with reference.count_operations() as exact:
        curve.pairing(curve.g1, curve.g2, KIND)
    assert products(exact) == pytest.approx(10_113, rel=0.03)
    theirs = curve.step_costs(final_exponentiation="fuentes_castaneda")["pairing"]
    assert products(theirs) == pytest.approx(10_113, rel=0.03)
    assert (theirs["fp2.mul"], theirs["fp2.sqr"], theirs["fp2.inv"]) == (1721, 2324, 4)


@pytest.mark.parametrize("method", ["scott", "fuentes_castaneda"])
def test_the_steps_cost_what_the_pairing_does(method):
    curve = reference.curve("bn254n")
    with reference.count_operations() as counts:
        curve.pairing(curve.g1, curve.g2, KIND, final_exponentiation=method)
    steps = curve.step_costs(final_exponentiation=method)
    assert ("exact_root" in steps) == (method == "fuentes_castaneda")
    parts = steps["miller_loop"] + steps["final_exponentiation"]
    assert parts == steps["pairing"]
    parts.update(steps.get("exact_root"))
    assert parts == counts


def test_no_choice_is_ignored():
    curve = reference.curve("bn254n")
    default = curve.step_costs()["pairing"]
    for choice, values in curve.choices(KIND).items():
        costs = [curve.step_costs(**{choice: value})["pairing"] for value in values]
        assert costs[0] == default
        assert all(costs.count(cost) == 1 for cost in costs), choice


@pytest.mark.parametrize("coordinates", ["homogeneous", "jacobian", "affine"])
def test_infinity_gives_one(coordinates):
    curve = reference.curve("bn254n")
    one = [[1, 0]] + [[0, 0]] * 5
    assert curve.pairing(None, curve.g2, KIND, coordinates=coordinates) == one
    assert curve.pairing(curve.g1, None, KIND, coordinates=coordinates) == one


def test_bad_input_is_refused():
    curve = reference.curve("bn254n")
    outside = [[0, curve.parameters["p"] - 1], [1, 0]]  # (-i, 1), whose multiple by h2 is g2
    with pytest.raises(ValueError, match="Q is on the curve, but not in G2"):
        curve.pairing(curve.g1, outside, KIND)
    with pytest.raises(ValueError, match="P is not on the curve"):
        curve.pairing([1, 1], curve.g2, KIND)
    with pytest.raises(ValueError, match="homogeneous, jacobian, affine"):
        curve.pairing(curve.g1, curve.g2, KIND, coordinates="polar")
    with pytest.raises(ValueError, match="no choice 'coordinates'"):
        curve.pairing(curve.g1, curve.g2, "tate", coordinates="affine")
    with pytest.raises(ValueError, match="no choice 'sparse'"):
        curve.step_costs(sparse=True)
