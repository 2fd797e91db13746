import json
import random

import numpy as np
import pytest

import sprague
from sprague import Game, InputError, Undecided
from support import command_json

TEXT_GAME = "position s: text; move s[1..] if len(s) > 0"
PAIRS_GAME = "position p: list of (nat, nat), k = 0; move (p[1..], k) if len(p) > 0"


@pytest.mark.parametrize(
    ("game", "parts", "typed"),
    [
        ("kayles", [5, 10**100], ["5", "10^100"]),
        ("nim", [2**70, 1], ["2^70", "1"]),
        ("wythoff", [(3, 4)], ["3,4"]),
        ("chomp", [[3, 3]], ["[3,3]"]),
        ("fibonacci-nim", [12], ["12"]),
        ("coin-row", [], []),
        ("put-or-take", [7], ["7"]),
    ],
)
def test_a_solution_is_that_of_the_command_line(game, parts, typed):
    solution, expected = Game(game).solve(*parts), command_json("solve", game, *typed)
    assert json.loads(solution.to_json()) == expected
    for name in ("outcome", "grundy", "length", "move_count", "evidence", "method"):
        assert getattr(solution, name) == expected[name]
    assert (solution.score and solution.score._asdict()) == expected["score"]
    assert [move.part for move in solution.moves] == [move["part"] for move in expected["moves"]]


def test_a_winning_move_leaves_a_loss_that_can_be_asked_about():
    for name, parts in [("kayles", [9, 10**50]), ("wythoff", [(9, 4)]), ("chomp", [[3, 3, 2]])]:
        game = Game(name)
        moves = game.solve(*parts).moves
        assert moves
        for move in moves:
            assert move.source == parts[move.part]
            after = [*parts[: move.part], *move.to, *parts[move.part + 1 :]]
            assert game.solve(*after).outcome == "loss"


def test_integers_of_every_size_cross_both_ways():
    nim, rng = Game("nim"), random.Random(1)
    edges = [2**bits + step for bits in (7, 8, 31, 32, 63, 64, 127, 128) for step in (-1, 0)]
    for heap in [*edges, *(rng.getrandbits(rng.randrange(1, 600)) for _ in range(50))]:
        solution = nim.solve(heap, 1, moves=0)
        assert (solution.parts, solution.grundy) == ([heap, 1], heap ^ 1)
    signed = Game("position n: int; move n + 1 if n == -1")
    for number in (-1, -(2**63)):
        assert signed.solve(number).parts == [number]


def test_a_number_that_python_will_not_write_is_still_solved_and_shown():
    solution = Game("nim").solve(10**9999, moves=1)
    assert solution.grundy == 10**9999
    assert "about 9999 digits" in repr(solution) + repr(solution.moves)
    with pytest.raises(InputError, match="10000 digits"):
        Game("nim").solve(10**10000)


def test_any_sequence_will_do_for_a_part():
    wythoff, chomp = Game("wythoff"), Game("chomp")
    for part in ([3, 5], np.array([3, 5]), (np.int8(3), np.uint64(5)), "3,5", iter([3, 5])):
        assert wythoff.solve(part).parts == [(3, 5)]
    for part in ((2, 1), np.array([2, 1]), ([2, 1],), range(2, 0, -1), "[2,1]"):
        assert chomp.solve(part).parts == [[2, 1]]


def test_a_list_of_tuples_is_told_from_the_variables():
    game = Game(PAIRS_GAME)
    assert game.solve([(1, 2), (3, 4)]).parts == [([(1, 2), (3, 4)], 0)]
    assert game.solve(([(1, 2)], 7)).parts == [([(1, 2)], 7)]
    assert game.solve(([], 7)).parts == [([], 7)]
    assert game.solve([]).parts == [([], 0)]


@pytest.mark.parametrize("text", ["", "a,b", '"a"', " 3 of x ", "\\u{41}", "石子\x1b"])
def test_a_text_is_taken_exactly_as_it_is(text):
    solution = Game(TEXT_GAME).solve(text)
    assert (solution.parts, solution.grundy) == ([text], len(text) % 2)
    assert "\x1b" not in str(solution) + repr(solution)


def test_params_follow_the_types_of_the_rules():
    expected = Game("sub:2,5").table(range(30)).values.tolist()
    for amounts in ([2, 5], (2, 5), {5, 2}, range(2, 6, 3), np.array([2, 5]), "[2,5]"):
        game = Game("subtraction", params={"amounts": amounts})
        assert game.table(range(30)).values.tolist() == expected
    for rules in ([(6, 8), (3, 5)], np.array([[6, 8], [3, 5]])):
        assert Game("threshold", params={"rules": rules}).solve(31).outcome == "win"
    word = Game('param w = "a"; position i = len(w); move i - 1', params={"w": '"\\ ,'})
    assert word.solve().parts == [4]
    assert Game("bash", params={"m": 5}).params == {"m": 5}


def test_misere_play_changes_the_winner():
    assert Game("nim").solve(1, 1).outcome == "loss"
    assert Game("nim", misere=True).solve(1, 1).outcome == "win"


def test_a_game_is_read_from_a_file_but_parse_reads_none(tmp_path):
    path = tmp_path / "my game.txt"
    path.write_text("# Take one.\r\nposition n\r\nmove n - 1\r\n", encoding="utf-16", newline="")
    for game in (Game(path), Game(str(path))):
        assert (game.description, game.variables, game.solve(3).grundy) == ("Take one.", ["n"], 1)
    with pytest.raises(InputError):
        Game.parse(str(path))


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: Game("kayls"), "kayles"),
        (lambda: Game("position n; move m"), "unknown name `m`"),
        (lambda: Game(7), "type int"),
        (lambda: Game("bash", params={"k": 1}), "no param `k`"),
        (lambda: Game("bash", params={"m": 1.5}), "param 'm'.*float"),
        (lambda: Game("bash", params={"m": [1]}), "param `m`: expected an int"),
        (lambda: Game("bash", params={"m": 2**64}), "64 bits"),
        (lambda: Game("threshold", params={"rules": [(1, 2, 3)]}), "item 0: expected 2 items"),
        (lambda: Game("nim").solve(-1), "negative"),
        (lambda: Game("nim").solve(1, 2.0), "part 2: `n`: expected an int.*float"),
        (lambda: Game("nim").solve(None), "NoneType"),
        (lambda: Game("nim").solve([3, 4, 5]), r"solve\(\*parts\)"),
        (lambda: Game("nim").solve(), "position"),
        (lambda: Game("wythoff").solve(3, 5), r"a tuple \(x, y\)"),
        (lambda: Game("wythoff").solve({3, 5}), "set"),
        (lambda: Game("chomp").solve([2**64]), "item 0"),
        (lambda: Game("nim").solve(3, of="value"), "'grundy', 'outcome'"),
        (lambda: Game("nim").solve(3, moves=-1), "moves"),
        (lambda: Game("nim").solve(3, time_limit=0), "time_limit"),
        (lambda: Game("nim").solve(3, time_limit=float("nan")), "time_limit"),
        (lambda: Game("nim").solve(3, memory_limit="much"), "memory_limit"),
        (lambda: Game("nim").solve(3, threads=0), "threads"),
    ],
)
def test_bad_input_is_named(ask, message):
    with pytest.raises(InputError, match=message) as raised:
        ask()
    assert isinstance(raised.value, ValueError)


def test_a_list_that_holds_itself_is_refused():
    loop = []
    loop.append(loop)
    with pytest.raises(InputError):
        Game("subtraction", params={"amounts": loop})
    with pytest.raises(InputError):
        Game("chomp").solve(loop)


def test_a_set_is_read_as_its_sorted_list():
    assert Game("position a: list; move a[1..] if len(a) > 0").solve({8, 3, 1}).parts == [[1, 3, 8]]


def test_a_conjecture_answers_only_while_it_is_trusted():
    game = Game("position n; move n - k for k in 1..(n - 1) / 2")
    assert game.solve(10**30, 3, trust_conjecture=True, moves=0).evidence == "conjectured"
    with pytest.raises(Undecided, match="trust_conjecture=True"):
        game.solve(10**30, 3)


def test_a_slip_in_the_rules_is_a_warning_at_the_callers_line():
    with pytest.warns(sprague.RulesWarning) as caught:
        Game("position n; move n - k for k in 0..2").solve(5)
    assert {warning.filename for warning in caught} == {__file__}


def test_users_text_stays_text_in_a_notebook():
    game = Game("# <script>$x$</script>\n" + TEXT_GAME)
    table = game.table(sprague.texts("<>", 2))
    for result in (game, game.solve("<b>"), table):
        assert "&lt;" in result._repr_html_()
        assert "<script" not in result._repr_html_()
        assert "<b>" not in result._repr_html_()


def test_the_catalogue_and_the_editors_words_are_there():
    assert list(sprague.catalogue()) == [game["name"] for game in command_json("games")["games"]]
    assert "move" in sprague.editor.reserved_words()
    assert "step" in sprague.editor.unreserved_words()
    assert "popcount" in sprague.editor.functions()
    rules = "# 石子\nposition n; move n - stones"
    [error] = sprague.editor.diagnostics(rules)
    assert (error.is_error, rules[error.start : error.end]) == (True, "stones")
