import pickle
import random

import numpy as np
import pytest

import qubic
from conftest import command


def test_a_position_is_a_value():
    game = qubic.Game("connect-four")
    position = game.position("4453")
    same = qubic.Game("grid:7x6,line=4,gravity").position(str(position))
    assert {position: "found"}[same] == "found"
    assert (
        position.play("4")
        != position
        == game.position("5344")
        == pickle.loads(pickle.dumps(position))
    )
    assert (position.ply, position.mover, position.outcome) == (4, "x", None)
    with pytest.raises(AttributeError):
        position.ply = 0


def test_a_finished_game_is_lost_for_the_side_to_move_and_has_no_moves():
    end = qubic.Game("connect-four").position("1212121")
    assert (end.outcome, end.legal_moves()) == ("loss", [])
    with pytest.raises(ValueError, match="the game is over"):
        end.play("3")


@pytest.mark.parametrize("name", ["tic-tac-pro", "connect-four", "tic-tac-toe:wild"])
def test_counts_positions_as_perft_does(name):
    def count(position, depth):
        return (
            sum(count(position.play(move), depth - 1) for move in position.legal_moves())
            if depth
            else 1
        )

    assert (
        count(qubic.Game(name).position(), 3)
        == command("perft", "--game", name, "--depth", 3)["nodes"]
    )


@pytest.mark.parametrize("name", ["qubic", "connect-four", "grid:11x3,line=4"])
def test_planes_have_the_movers_marks_first_at_their_moves_indexes(name):
    game, rng = qubic.Game(name), random.Random(1)
    position, taken = game.position(), []
    while position.outcome is None:
        planes, legal = position.arrays()
        assert planes.shape == (1, 2, *game.shape)
        assert [set(plane.ravel().nonzero()[0]) for plane in planes[0]] == [
            set(taken[-2::-2]),
            set(taken[::-2]),
        ]
        assert [game.move_name(index) for index in legal[0].nonzero()[0]] == position.legal_moves()
        move = rng.choice(position.legal_moves())
        taken.append(position.move_index(move))
        position = position.play(move)


def test_an_index_may_be_numpys_but_is_never_rounded():
    assert qubic.Game().move_name(np.int64(1)) == "112"
    with pytest.raises(TypeError, match="integer"):
        qubic.Game().move_name(np.float32(1.7))


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (lambda: qubic.Game("qubik"), "qubic"),
        (lambda: qubic.Game().position("111 111"), "111 is taken"),
        (lambda: qubic.Game().position().play("555"), "555"),
        (lambda: qubic.Game("tic-tac-toe:wild").move_name(9), "no move of index 9"),
        (lambda: qubic.Game().move_name(-1), "no move of index -1"),
    ],
)
def test_bad_input_is_a_value_error_with_its_cause(action, cause):
    with pytest.raises(ValueError, match=cause):
        action()


def test_a_board_of_four_dimensions_has_four_sides():
    game = qubic.Game("grid:5x4x3x2,line=4")
    planes, _ = game.position("2345").arrays()
    assert game.shape == (2, 3, 4, 5)
    assert planes[0, 1, 1, 2, 3, 4] == planes.sum() == 1


@pytest.mark.parametrize(
    ("name", "moves"), [("tic-tac-toe", "11 21 12 22 13"), ("connect-four", "445"), ("qubic", "")]
)
def test_a_position_comes_back_from_its_planes_and_shows_its_board(name, moves):
    game = qubic.Game(name)
    position = game.position(moves)
    assert game.position_from(position.planes) == position
    assert game.position_from(position.planes[None].tolist()) == position
    assert position.board().count("X") + position.board().count("O") == position.ply
    assert position.board() in repr(position)
    assert position._repr_svg_().count("<rect") == position.planes[0].size + 1
    with pytest.raises(qubic.InputError, match="planes of shape"):
        game.position_from(position.planes[0])


def test_planes_with_the_sides_swapped_are_refused():
    position = qubic.Game("connect-four").position("4")
    with pytest.raises(qubic.InputError, match="side to move"):
        position.game.position_from(position.planes[::-1])
