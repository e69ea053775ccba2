import random
import re
import shutil
import subprocess
import sys
from operator import mul

import networkx as nx
import pytest

import aisearch as ai

ZHANG = """
teacher(zhang).  years_teaching(zhang, 45).  % and is Zhang male?
R1: retired(X) :- teacher(X), male(X), age_at_least(X, A), A >= 60.
R2: undergraduate(X) :- teacher(X).
R3: age_at_least(X, 20) :- undergraduate(X).
R4: age_at_least(X, A) :- years_teaching(X, Y), A is Y + 20.
"""
needs_swipl = pytest.mark.skipif(not shutil.which("swipl"), reason="SWI-Prolog is not installed")


def test_zhang_has_retired_only_if_male():
    failed = ai.prove(ZHANG, "retired(zhang)")
    assert (failed.status, failed.answers, failed.certainty) == ("failure", [], 0)
    assert failed.missing == ai.prove(ZHANG, "retired(X)").missing == [["male(zhang)"]]
    proved = ai.prove(ZHANG + "male(zhang).", "?- retired(zhang).")
    assert (proved.status, proved.answers, proved.certainty) == ("solved", [{}], 1)
    edge = proved.solution.edges["retired(zhang)", "age_at_least(zhang, 65)"]
    assert (edge["rule"], edge["bindings"]) == ("R1", {"X": "zhang", "A": "65"})


def test_each_answer_has_its_own_proof():
    result = ai.prove(ZHANG, "age_at_least(Who, A)")
    assert result.answers == [{"Who": "zhang", "A": 20}, {"Who": "zhang", "A": 65}]
    leaves = [{node for node in proof if not proof[node]} for proof in result.proofs]
    assert leaves == [{"teacher(zhang)"}, {"years_teaching(zhang, 45)", "65 is 45 + 20"}]


def test_values_are_plain_python_or_text():
    result = ai.prove("p('A b', 1.5, f(Z, -2), Z, 张).", "p(A, B, C, D, E), _Hidden = 1")
    assert result.answers == [{"A": "A b", "B": 1.5, "C": "f(_1, -2)", "D": "_1", "E": "张"}]
    assert ai.prove("", "X = f(X)").status == "failure"


def random_program(rng):
    """Recursive rules over finitely many terms. Tests come last, once their variables are bound."""
    arity = {"p": 1, "q": 2, "r": 2, "s": 0, "e": 2, "n": 1}
    constants = ["a", "b", "c", "f(a)", "g(a, b)"]

    def goal(name, terms):
        return name + (f"({', '.join(rng.choices(terms, k=arity[name]))})" if arity[name] else "")

    clauses = [goal(rng.choice("eeeepqr"), constants) for _ in range(rng.randint(6, 16))]
    clauses += [f"n({n})" for n in rng.sample(range(-3, 6), 3)]
    for _ in range(rng.randint(2, 6)):
        names = rng.choices("eepqqrrs", k=rng.randint(1, 3))
        body = [goal(name, [*"XXYYZZ_ab"] + ["f(X)", "g(Y, _)"] * (name == "e")) for name in names]
        bound = sorted(set(re.findall("[XYZ]", "".join(body)))) or ["a"]
        if rng.random() < 0.3:
            body.append(f"{rng.choice(bound)} {rng.choice(TESTS)} {rng.choice([*bound, 'a'])}")
        if rng.random() < 0.3:
            body += ["n(N)", f"M is N {rng.choice(['+', '*', 'mod', '//'])} 2", "M < 4"]
            bound += ["M", "M"]
        clauses.append(f"{goal(rng.choice('pqqrrs'), [*bound, *bound, 'c'])} :- {', '.join(body)}")
    rng.shuffle(clauses)
    return "".join(f"{clause}.\n" for clause in clauses), goal(rng.choice("pqqqrrrs"), [*"AABBCCa"])


TESTS = ["=", "\\=", "==", "\\=="]


def swipl(folder, text):
    (path := folder / "program.pl").write_text(text, encoding="utf-8")
    command = ["swipl", "-q", "-f", "none", "-g", "main", "-t", "halt", str(path)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, check=True)
    return done.stdout.splitlines()


@needs_swipl
def test_answers_are_those_of_swi_prolog_with_tabling(tmp_path):
    programs = [random_program(random.Random(seed)) for seed in range(150)]
    text = ":- style_check(-singleton). :- style_check(-discontiguous).\n"
    for serial, (rules, query) in enumerate(programs):
        own = lambda text, serial=serial: re.sub(r"\b([pqrsen])\b", rf"\g<1>{serial}", text)
        text += own(":- table p/1, q/2, r/2, s/0, e/2.\n")
        text += own("p(_) :- fail. q(_,_) :- fail. r(_,_) :- fail. s :- fail. e(_,_) :- fail.\n")
        names = ", ".join(dict.fromkeys(re.findall("[ABC]", query)))
        text += own(rules) + f"go :- forall({own(query)}, writeln({serial}:[{names}])).\n"
    expected = swipl(tmp_path, text + "main :- forall(go, true).\n")
    found = [
        f"{serial}:[{','.join(map(str, answer.values()))}]".replace(" ", "")
        for serial, (rules, query) in enumerate(programs)
        for answer in ai.prove(rules, query).answers
    ]
    assert sorted(found) == sorted(expected)
    assert len(found) > 200


def random_sum(rng, depth):
    if not depth:
        return rng.choice(["-7", "-2", "0", "1", "2", "3", "12", "2.5", "2.0", "- 3"])
    a, b = random_sum(rng, depth - 1), random_sum(rng, rng.randrange(depth))
    operator = rng.choice(["+", "-", "*", "/", "//", "mod", "rem"])
    forms = [f"{a} {operator} {b}"] * 4 + [f"({a}) {operator} ({b})", f"-({a})", f"abs({a})"]
    return rng.choice([*forms, f"min({a}, {b})", f"max({a}, {b})"])


@needs_swipl
def test_arithmetic_is_that_of_swi_prolog(tmp_path):
    rng = random.Random(0)
    sums = [random_sum(rng, rng.randint(1, 3)) for _ in range(600)]
    text = "".join(f"sum({s}).\n" for s in sums)
    text += "main :- forall(sum(S), (catch(X is S, _, X = error), writeln(X))).\n"
    for expression, expected in zip(sums, swipl(tmp_path, text), strict=True):
        try:
            found = ai.prove("", f"X is {expression}").answers[0]["X"]
        except ValueError:
            found = "error"
        assert str(found).replace("-0.0", "0.0") == expected.replace("-0.0", "0.0"), expression


def test_proofs_have_no_cycles_and_missing_facts_do_complete_a_proof():
    completed = 0
    for seed in range(150):
        rules, query = random_program(random.Random(seed))
        result = ai.prove(rules, query)
        assert all(map(nx.is_directed_acyclic_graph, result.proofs))
        assert result.certainties == [1] * len(result.answers)
        for way in result.missing:
            if not any(re.search("[=<]| is ", fact) for fact in way):
                facts = re.sub(r"\b[A-Z_]\w*", "something", "".join(f"{f}. " for f in way))
                assert ai.prove(rules + facts, query).status == "solved", (rules, query, way)
                completed += 1
    assert completed > 30


@pytest.mark.parametrize(
    ("rules", "query", "missing"),
    [
        ("p :- a, b, c. p :- d, e. p :- f, g.", "p", [["d", "e"], ["f", "g"]]),
        ("g(X, Z) :- p(X, Y), p(Y, Z). p(b, c).", "g(a, c)", [["p(a, b)"]]),
        ("adult(X) :- age(X, A), A >= 18.", "adult(tom)", [["age(tom, A)", "A >= 18"]]),
        ("p :- a(X), X > 5, b(X). b(2). b(7).", "p", [["a(7)"]]),
        ("p :- a, 1 > 2.", "p", []),
        ("p :- q. q :- p.", "p", []),
    ],
)
def test_the_fewest_missing_facts_are_named(rules, query, missing):
    assert sorted(ai.prove(rules, query).missing) == missing


def test_a_failed_proof_keeps_what_was_tried():
    rules = ZHANG.replace("years_teaching(zhang, 45)", "male(zhang)")
    labels = ai.bottom_up(ai.prove(rules, "retired(zhang)").graph).labels
    assert labels["age_at_least(zhang, 20)"] == 1
    assert labels["20 >= 60"] == labels["years_teaching(zhang, Y)"] == 0


def test_left_recursion_round_a_cycle_finds_what_networkx_does():
    graph = nx.gnp_random_graph(25, 0.08, seed=1, directed=True)
    rules = "path(X, Z) :- path(X, Y), edge(Y, Z). path(X, Y) :- edge(X, Y).\n"
    rules += "".join(f"edge({a}, {b}). " for a, b in graph.edges)
    found = [(answer["X"], answer["Y"]) for answer in ai.prove(rules, "path(X, Y)").answers]
    assert sorted(found) == sorted(nx.transitive_closure(graph).edges)


def ladder(rungs):
    return "".join(
        f"d{n} :- l{n}, r{n}. l{n} :- d{n + 1}. r{n} :- d{n + 1}. " for n in range(rungs)
    )


def test_a_shared_subgoal_is_solved_once():
    assert len(ai.prove(ladder(30) + "d30.", "d0", limit=1000).solution) == 91
    assert ai.prove(ladder(30), "d0", limit=1000).missing == [["d30"]]


def test_a_long_chain_never_meets_the_recursion_limit():
    rules = "down(0). down(N) :- N > 0, M is N - 1, down(M)."
    assert ai.prove(rules, "down(2000)").status == "solved"


@pytest.mark.parametrize(
    ("rules", "query"),
    [
        ("nat(0). nat(s(X)) :- nat(X).", "nat(X)"),
        ("p(X) :- p(f(X, X)).", "p(a)"),
        ("t(a). t(f(X, Y)) :- t(X), t(Y).", "t(X)"),
        ("n(0). n(Y) :- n(X), Y is X + 1.", "n(X)"),
        ("n(2). n(Y) :- n(X), Y is X * X.", "n(X)"),
        ("n(2.0). n(Y) :- n(X), Y is X * X.", "n(X)"),
    ],
)
def test_ever_larger_terms_stop_at_the_limit(rules, query):
    assert ai.prove(rules, query, limit=5000).status == "limit"


def test_certainties_take_the_minimum_at_and_and_the_maximum_at_or():
    rules = "0.9 :: a. 0.6 :: b. 0.5 :: c. one: 0.5 :: p :- a, b. 0.8 :: p :- c."
    assert ai.prove(rules, "p").certainty == max(0.5 * min(0.9, 0.6), 0.8 * 0.5)
    assert ai.prove(rules, "p", by_rule=min).certainty == 0.5
    either = lambda a, b: a + b - a * b
    found = ai.prove(rules, "p", all_of=mul, any_of=either).certainty
    assert found == pytest.approx(either(0.5 * 0.9 * 0.6, 0.4))


def test_evidence_is_not_counted_twice():
    either = lambda a, b: a + b - a * b
    assert ai.prove("0.5 :: p. p :- q. q :- p.", "p", any_of=either).certainty == 0.5
    assert ai.prove("0.5 :: p(a). q :- p(X), p(a).", "q", any_of=either).certainty == 0.5


def test_certainty_is_that_of_the_best_proof_even_with_cycles():
    for seed in range(100):
        rng = random.Random(seed)
        rules = [
            (rng.randint(1, 10) / 10, rng.choice("abcde"), rng.sample("abcde", rng.randrange(3)))
            for _ in range(9)
        ]

        def best(goal, path, rules=rules):
            ways = [(s, body) for s, head, body in rules if head == goal and goal not in path]
            worth = lambda body: min((best(b, path + goal) for b in body), default=1)
            return max((strength * worth(body) for strength, body in ways), default=0)

        text = " ".join(f"{s} :: {h}{' :- ' * bool(b)}{', '.join(b)}." for s, h, b in rules)
        assert ai.prove(text, "a").certainty == pytest.approx(best("a", ""))


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("a.\nb(x)\nc.", "line 2, column 5: a full stop is missing"),
        ("a.\np :- q(a", "line 2, column 9: a comma or a closing bracket"),
        ("p :- q, .", "expected after `,`"),
        ("p :- q, !.", r"column 9: cut"),
        ("p :- '!'.", "cut"),
        ("p :- \\+ q.", "negation"),
        ("p :- not(q).", "negation"),
        ("p :- not q.", "column 6: negation"),
        ("p([a, b]).", "lists"),
        ("p :- q ; r.", "disjunction"),
        ("p :- (q -> r).", "if-then-else"),
        ("p :- (q, r).", "brackets round several goals"),
        ('p("text").', "strings"),
        (":- table p/1.", "directives"),
        ("p :- findall(X, q(X), L).", "findall/3"),
        ("p :- tab(2).", "tab/1"),
        ("p :- writeq(a).", "writeq/1"),
        ("p :- numlist(1, 3, L).", "numlist/3"),
        ("0.5 :: a. evidence(a, false).", "ProbLog's `evidence/2`"),
        ("0.5 :: a. query(a).", "ProbLog's `query/1`"),
        ("p :- Q.", "is a variable"),
        ("Male(zhang).", "small letter"),
        ("male (zhang).", "no space"),
        ("p :- X is 2 ** 3.", r"`\*\*` is not supported"),
        ("p :- X =.. Y.", "`=..` is not supported"),
        ("p :- X <= 3.", "=<"),
        ("p :- X != 3.", "not equal"),
        ("p :- X = 0'a.", "character codes"),
        ("p :- X=-1.", "space before the minus"),
        ("1.5 :: p.", "from 0 to 1"),
        ("X = Y :- p.", "built in"),
        ("p. /* q.", "never closed"),
        ("a.b.", "after the full stop"),
        ("p :- 1 + 2.", "neither true nor false"),
        ("p :- X > 1.", "line 1, `X > 1` has no result: X has no value yet"),
        ("p :- X is 1 / 0.", "divides by zero"),
        ("p :- X is '__import__'(os).", "not a number or a supported function"),
        pytest.param("p(" + "f(" * 20_000 + "a" + ")" * 20_001 + ".", "at most 200", id="deep"),
        pytest.param("(" * 20_000 + "p" + ")" * 20_000 + ".", "at most 200", id="brackets"),
        pytest.param("p :- X is 1" + " + 1" * 5000 + ".", "at most 200", id="long sum"),
        pytest.param("p(" + "9" * 5000 + ").", "too large", id="huge number"),
    ],
)
def test_bad_rules_are_told_what_to_change(rules, message):
    with pytest.raises(ValueError, match=message):
        ai.prove(rules, "p")


def test_a_name_that_prolog_uses_may_still_be_the_authors_own():
    assert ai.prove("tab(2). p :- tab(2).", "p").status == "solved"
    assert ai.prove("evidence(knife, butler).", "evidence(knife, X)").answers == [{"X": "butler"}]


def test_a_number_may_have_a_plus_sign():
    assert ai.prove("", "X is +3").answers == [{"X": 3}]


def test_a_bad_combining_function_is_told_what_to_change():
    with pytest.raises(TypeError, match="two certainties"):
        ai.prove("a. p :- a, a.", "p", all_of=lambda values: 1)
    with pytest.raises(ValueError, match="from 0 to 1"):
        ai.prove("a. p :- a, a.", "p", all_of=lambda a, b: a + b)


def mangled(rng):
    text = ZHANG + "0.5 :: male('zhang'). /* end */"
    pieces = [*"().,:-%'\"\\!;[]|_ \n\t\x00*/+=<>09eXé²٣\ud800", ":-", "::", " is ", "?-", "f("]
    if rng.random() < 0.3:
        return "".join(rng.choices(pieces, k=rng.randrange(12)))
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(text))
        text = text[:at] + rng.choice(["", *pieces]) + text[at + rng.randrange(3) :]
    return text


def test_random_text_gives_a_result_or_a_clear_error():
    rng = random.Random(0)
    for _ in range(400):
        text = mangled(rng)
        for rules, query in ((text, "retired(X)"), (ZHANG, text[-30:])):
            try:
                assert repr(ai.prove(rules, query, limit=2000)).startswith("<")
            except ValueError as error:
                assert re.match(r"In the (rules|query), (line \d+|`)", str(error))


def test_the_parser_is_loaded_only_when_needed():
    code = "import sys, aisearch; assert 'lark' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_proof_with_no_doubt_in_it_is_labelled_without_sums():
    trace = ai.trace(ai.prove, "R1: a :- b, c.  b.  c.", "a")
    assert trace.say(len(trace) - 2) == "a gets 1: R1 has all that it needs."


def test_a_term_that_is_too_deep_is_refused_before_the_rest_is_read():
    with pytest.raises(ValueError, match="at most 200 deep"):
        ai.prove("p(1" + "+1" * 300 + " and so on for megabytes", "p(X)")
