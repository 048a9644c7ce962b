from functools import cache
from itertools import product

import pytest

from tablee_events.wama import events as e
from tablee_projections.wama.tree import Tree
from tablee_server.records.verify import sound_table
from tablee_server.simulation.runner import play
from tests.support.invariants.wama import components
from tests.support.rules import HOST
from tests.support.wama import EDITION, FINISHED, NEARLY, Table, card, small_edition


def every_tree():
    """As places and their forks, with whether some way of going on finishes it."""

    @cache
    def grown(place):
        """What may stand at a place and above: its cards, its free places, its top level."""
        level = place.bit_length()
        found = [({}, 1, 0)]
        for forks in range(3) if level < 4 else (2,):
            uppers = (grown(2 * place + n) for n in range(forks if level < 4 else 0))
            found += [joined({place: forks}, level, parts) for parts in product(*uppers)]
        return found

    def joined(cards, level, parts):
        for upper, _, _ in parts:
            cards = cards | upper
        return cards, sum(free for _, free, _ in parts), max([level, *(top for *_, top in parts)])

    return [joined({}, 1, parts) for parts in product(grown(2), grown(3))]


def test_of_all_possible_trees_those_with_seven_cards_level_four_and_no_free_place_are_finished():
    by_forks = [EDITION.ancestor[card(shape)] for shape in ("closing", "single", "double")]
    trees = {frozenset(cards.items()): (free, top) for cards, free, top in every_tree()}
    finished = [t for t, (free, top) in trees.items() if not free and top == 4 and len(t) + 1 >= 7]
    assert (len(trees), max(map(len, trees)) + 1) == (74**2, 15)
    for cards, (free, _) in trees.items():
        tree = Tree({1: EDITION.descendant[91]} | {p: by_forks[forks] for p, forks in cards})
        missing = tree.missing(7)
        assert (missing.places, missing.nothing) == (free, cards in finished)
        assert missing.hopeless != any(cards <= whole for whole in finished)


def test_the_game_ends_as_soon_as_a_tree_is_finished_and_its_owner_gets_five_points():
    table = Table().tell()
    table.draw()
    table.finish()
    assert (table.table.play.ending.how, table.table.winners) == ("tree", (1,))
    assert [player.score.bonus for player in table.view(0).play.players] == [0, 5, 0]


def test_the_most_points_win_whoever_finished():
    table = Table(2).tell()
    table.plant(1, "DD DDDD")
    table.finish()
    assert (table.state.first, table.table.winners) == (0, (1,))


def test_secret_objectives_that_were_not_told_are_revealed_before_the_score():
    table = Table()
    table.do(1, "tell_secret", card=98)
    table.finish()
    assert (table.awaited, table.table.status) == (("secret", 0), "playing")
    assert table.refusal(0, "draw") == "awaiting_secret"
    assert table.refusal(1, "tell_secret", card=99) == "already_answered"
    table.do(0, "tell_secret", card=97)
    table.do(HOST, "skip")
    assert (table.table.status, table.state.secrets) == ("finished", {0: 97, 1: 98, 2: None})


def test_the_game_ends_with_no_bonus_when_no_tree_has_a_free_place_and_a_tie_is_shared():
    table = Table(2).tell()
    table.correct("tree", seat=1, cards=[92, card("blue woman closing"), card("red man closing")])
    table.correct("tree", seat=0, cards=[91, card("blue man closing")])
    table.place(3, "red woman closing", sure=True)
    assert (table.table.play.ending.how, table.state.first) == ("closed", None)
    assert (table.state.scores, table.table.winners) == ({0: 4, 1: 4}, (0, 1))


@pytest.mark.parametrize("action", [Table.draw, lambda t: (t.place(2), t.do(1, "end_turn"))])
def test_the_game_ends_after_two_whole_rounds_with_no_card_placed_or_drawn(action):
    table = Table().tell()
    table.do(0, "exchange", target=1)
    action(table)
    for seat in (2, 0, 1, 2, 0, 1):
        assert table.table.status == "playing"
        table.do(seat, "exchange", target=(seat + 1) % 3)
    assert (table.table.play.ending.how, table.state.first) == ("stalled", None)


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_games_that_run_the_pile_out_come_to_an_end(players):
    def watch(sim):
        if sim.table.status == "playing":
            components(sim)

    sim = play("wama", players, "dry", watch, edition=small_edition(4 * players + 3))
    assert (sim.finished, sim.count("wama.slot_emptied")) == (True, 2)
    assert sound_table(sim.entries) == sim.table


def test_the_last_player_left_wins():
    table = Table(2)
    table.plant(0, "DD")
    table.do(0, "retire")
    assert (table.table.play.ending.how, table.table.winners) == ("last_standing", (1,))


def test_a_correction_that_finishes_a_tree_ends_the_game():
    table = Table().tell()
    table.plant(2, FINISHED)
    assert (table.table.status, table.state.first) == ("finished", 2)


@pytest.mark.parametrize("told", [True, False])
def test_a_correction_that_unmakes_the_end_lets_the_turn_go_on_and_hides_the_secrets_again(told):
    table = Table().tell() if told else Table()
    table.finish()
    assert e.WentOn() in table.plant(0, NEARLY)
    assert (table.table.status, table.state.first) == ("playing", None)
    assert table.state.prompt == e.ActionAwaited(0, placed=True)
    assert [player.score.secret for player in table.view(HOST).play.players] == [None] * 3
    table.draw()
    table.finish()
    assert (table.state.stopped, table.state.first) == ("tree", 1)
    assert sound_table(table.entries) == table.table


def test_a_correction_after_the_end_may_change_the_winner():
    table = Table(2).tell()
    table.finish()
    table.plant(1, "DD DDDD")
    assert (table.table.status, table.table.winners) == ("finished", (1,))


def test_the_end_stands_when_the_finisher_leaves_before_the_count():
    table = Table()
    table.finish()
    table.do(0, "retire")
    assert table.awaited == ("secret", 1)


def test_a_game_that_the_host_ended_is_not_reopened_by_a_correction():
    table = Table()
    table.do(HOST, "end")
    table.plant(2, "DD")
    assert (table.table.status, table.table.winners) == ("finished", (2,))


def test_corrections_keep_each_card_in_one_place():
    table = Table()
    table.do(0, "turn_up", slot="left", card=5)
    table.correct("tree", seat=1, cards=[92, 5])
    assert table.state.face_up["left"] is None
    refusals = [
        table.refusal(HOST, "correct_face_up", slot="left", card=5, reason="-"),
        table.refusal(HOST, "correct_hand", seat=0, count=80, reason="-"),
        table.refusal(HOST, "correct_first", first=0, reason="-"),
        table.refusal(0, "correct_hand", seat=0, count=5, reason="-"),
    ]
    assert refusals == ["wama_claimed", "wama_hand_too_large", "wama_not_over", "host_only"]
