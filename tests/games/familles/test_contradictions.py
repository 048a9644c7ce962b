import json
from itertools import permutations
from random import Random

import pytest
from click.testing import CliRunner

from tablee_events.familles import events as e
from tablee_events.record import write_record
from tablee_events.table import Retired
from tablee_printables.familles.layout import LAYOUT
from tablee_projections.familles import claims
from tablee_projections.familles.deals import impossible
from tablee_projections.state import begin
from tablee_server.cli import main
from tablee_server.views.translators import translator_for
from tests.support.familles import Table, findings_of, with_lies
from tests.support.rules import HOST


def found(table):
    return [(finding.seats, finding.versions) for finding in findings_of(table)]


def denies_then_gives(table):
    """Sam denies Horus to Léa, and gives it to Inès with no draw of his own in between."""
    denial = table.misses(1, "A1")
    table.skip()
    return denial, table.gets(1, "A1")


def test_a_denial_is_shown_up_by_a_later_handing(tmp_path):
    table = Table()
    versions = denies_then_gives(table)
    (finding,) = findings_of(table)
    say = translator_for("en", table.table)
    assert [say(phrase.key, **phrase.values) for phrase in finding.phrases] == [
        "What Sam said cannot be true, whatever the deal.",
        "Sam denies holding Horus (Dieux égyptiens).",
        "Sam gives Horus (Dieux égyptiens) to Inès.",
        "A move may have been entered wrongly.",
    ]
    (record := tmp_path / "game.jsonl").write_bytes(write_record(table.entries))
    (told,) = json.loads(CliRunner().invoke(main, ["audit", str(record), "--json"]).stdout)[
        "findings"
    ]
    assert (told["kind"], told["seats"], told["versions"]) == ("contradiction", [1], list(versions))


def test_a_draw_in_between_explains_it():
    table = Table()
    table.misses(1, "A1")
    table.misses(0, "B1")
    table.gets(1, "A1")
    assert found(table) == []


def test_one_draw_cannot_explain_two_cards():
    table = Table()
    first = table.misses(1, "A1")
    table.skip()
    second = table.misses(1, "A2")
    table.skip()
    table.misses(0, "B1")
    assert found(table) == []
    handings = table.gets(1, "A1"), table.gets(1, "A2")
    assert found(table) == [((1,), (first, second, *handings))]


def test_denying_a_card_that_everyone_saw_one_get():
    table = Table()
    handing = table.gets(1, "A1")
    table.misses(1, "A2")
    assert found(table) == []
    assert [((0,), (handing, table.misses(0, "A1")))] == found(table)


def test_asking_for_a_card_that_one_holds():
    table = Table()
    assert [((0,), (table.gets(1, "A1"), table.ask(2, "A1")))] == found(table)


def test_asking_in_a_family_that_another_then_lays_whole():
    table = Table()
    assert [((0,), (table.ask(1, "A1"), table.lay(2, "A")))] == found(table)


def test_asking_in_a_family_whose_other_cards_all_turn_up_elsewhere():
    table = Table(players=7)
    ask = table.ask(1, "A1")
    table.answer(False)
    handings = [table.gets(2, name) for name in ("A2", "A3", "A4")]
    handings.append(table.gets(3, "A5"))
    assert all(seats != (0,) for seats, _ in found(table))
    handings.append(table.gets(3, "A6"))
    assert ((0,), (ask, *handings)) in found(table)


@pytest.mark.parametrize("hand", [5, 6, 7])
def test_asking_in_more_families_than_one_has_cards(hand):
    table, asks = Table(players=4, count=10, hand=hand), []
    for number, letter in enumerate("ABCDEFGH"[: hand + 1]):
        assert found(table) == []
        asks.append(table.ask(1 + number % 3, f"{letter}1"))
        table.answer(True)
    assert found(table) == [((0,), tuple(asks))]


def test_a_lucky_draw_of_a_card_that_another_held_and_one_kept_quiet():
    boast = Table()
    boast.misses(1, "A1", lucky=True)
    boast.misses(1, "A2")
    boast.gets(2, "A1")
    assert [seats for seats, _ in found(boast)] == [(0,)]
    quiet = Table()
    quiet.misses(1, "A1")
    quiet.gets(0, "A1")
    assert [seats for seats, _ in found(quiet)] == [(0,)]


def test_nobody_is_named_when_any_of_several_may_be_wrong():
    table = Table(count=5)
    table.recount(10, 10, 10)
    ask = table.ask(1, "A1")
    one = table.answer(False)
    table.skip(2)
    other = table.misses(2, "A1")
    ((seats, versions),) = found(table)
    assert (seats, {one, other} < set(versions), versions[0] >= ask) == ((), True, True)


def test_nobody_is_named_when_the_facts_themselves_disagree():
    table = Table()
    first = table.gets(1, "A1")
    table.misses(1, "B1")
    second = table.gets(2, "A1")
    assert found(table) == [((), (first, second))]


def test_a_card_handed_over_twice_is_told_twice():
    table = Table()
    table.gets(1, "A1", "A1")
    facts = next(one for one in findings_of(table) if one.phrases[0].key.endswith("facts"))
    assert [phrase.key for phrase in facts.phrases].count("familles.proof.gives") == 2


def test_what_was_undone_was_never_said():
    table = Table()
    denies_then_gives(table)
    table.do(HOST, "undo")
    assert found(table) == []


def test_a_correction_names_nobody_before_it_and_hides_nothing_after_it():
    table = Table()
    before = denies_then_gives(table)
    table.recount(7, 6, 6)
    after = table.gets(0, "B1"), table.ask(1, "B1")
    assert found(table) == [((), before), ((2,), after)]


def test_the_reasoning_reaches_across_someones_leaving():
    table = Table(players=4)
    denial = table.misses(1, "A1")
    table.skip()
    table.do(3, "retire")
    leaving = table.table.moves[-1].version
    assert [((1,), (denial, leaving, table.gets(1, "A1")))] == found(table)


def test_a_table_in_its_lobby_or_keeping_scores_has_nothing_to_contradict():
    table = Table(log="scores")
    table.lay(0, "A")
    assert found(table) == []
    del table.entries[4:]
    assert found(table) == []


@pytest.mark.parametrize("players", range(3, 8))
def test_each_finding_holds_a_planted_lie_and_names_only_its_teller(players):
    caught = 0
    for seed, shape in enumerate([{}, {}, {"moves": 150}]):
        sim, lies = with_lies(players, f"lies/{seed}", **shape)
        for finding in findings_of(sim):
            tellers = {lies[version][0] for version in finding.versions if version in lies}
            assert tellers >= set(finding.seats)
            assert tellers
            caught += 1
    assert caught >= 2


@pytest.mark.parametrize("players", range(3, 8))
def test_an_honest_table_is_not_accused_midway_or_when_someone_leaves(players):
    for shape in ({"moves": 120}, {"leaver_after": 60}):
        assert findings_of(with_lies(players, "honest", most=0, **shape)[0]) == []


def test_the_search_agrees_with_trying_every_deal():
    random, verdicts = Random(1), []
    deals = list(permutations([1 << slot for slot in range(5)]))
    for _ in range(400):
        conditions = [
            tuple(
                (card, random.getrandbits(5) & random.getrandbits(5))
                for card in random.sample(range(5), random.randint(1, 4))
            )
            for _ in range(random.randint(2, 10))
        ]
        met = (all(any(d[c] & some for c, some in one) for one in conditions) for d in deals)
        verdicts.append(not any(met))
        assert impossible([31] * 5, conditions) == verdicts[-1]
    assert 100 < sum(verdicts) < 300


def _worlds_after(worlds, event, cards):
    """Every way that three hands may be, kept by playing the event out in each."""
    for hands in worlds:
        pile = cards.difference(*hands)
        match event:
            case e.Asked(seat, _, card):
                kin = {other for other in hands[seat] if (other - 1) // 6 == (card - 1) // 6}
                yield from [hands] if kin and card not in kin else []
            case e.Denied(seat, card) if card not in hands[seat]:
                yield hands
            case e.Given(seat, to, card) if card in hands[seat]:
                yield tuple(h | {card} if n == to else h - {card} for n, h in enumerate(hands))
            case e.Drew(seat, wanted, lucky):
                for top in pile & {wanted} if lucky else pile - {wanted}:
                    yield tuple(h | {top} if n == seat else h for n, h in enumerate(hands))
            case e.HandReturned(seat):
                yield tuple(frozenset() if n == seat else h for n, h in enumerate(hands))
            case Retired():
                yield hands


def _random_events(random, game):
    if len(game.holders) == 3 and random.random() < 0.25:
        return [Retired(2), e.HandReturned(2, game.hands[2])]
    (seat, target), card = random.sample(game.holders, 2), random.randint(1, 8)
    missed = [e.Denied(target, card), e.Drew(seat, card, random.random() < 0.5)]
    return [e.Asked(seat, target, card), *random.choice([[e.Given(target, seat, card)], missed])]


def test_the_claims_agree_with_playing_out_every_possible_small_game():
    started = e.FamillesStarted(
        (0, 1, 2), e.Settings("full", (1, 2), 1, True, False), LAYOUT.ours()
    )
    cards, refuted = frozenset(range(1, 13)), 0
    dealt = {tuple(frozenset([card]) for card in three) for three in permutations(cards, 3)}
    for seed in range(60):
        random, game, worlds = Random(seed), begin(started), dealt
        testimony = claims.Testimony(game)
        for _ in range(4):
            for event in _random_events(random, game) if len(game.holders) > 1 else ():
                game, worlds = game.after(event), set(_worlds_after(worlds, event, cards))
                testimony.hear(0, event, game)
            conditions = [one for claim in testimony.claims for one in claim.conditions]
            assert impossible(testimony.slots, conditions) == (not worlds)
        refuted += not worlds
    assert 10 < refuted < 50
