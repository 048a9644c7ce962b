"""Adding a file to a space. Each step first looks for what it brings, so all can be done again."""

from functools import partial
from pathlib import Path

from msgspec.structs import replace

from tablee_projections.classes.places import place_of
from tablee_projections.regulars.decisions import Decisions
from tablee_server.app.moving import checks, file
from tablee_server.app.moving.checks import CheckedEdition, Faulty
from tablee_server.app.moving.classes import bring_classes
from tablee_server.app.moving.delivery import Brought, Delivery
from tablee_server.app.moving.settings import mergers
from tablee_server.app.moving.tables import IncomingTables
from tablee_server.app.space import Space
from tablee_server.engine.fields import free_name
from tablee_server.engine.sizes import HEAVIEST_PICTURES_MB, MB
from tablee_server.errors import Refusal, TooLarge
from tablee_server.jobs.slices import in_slices
from tablee_server.store.editions import Saved
from tablee_server.store.storage import LEEWAY
from tablee_server.views.translators import translator_for


def largest_file(space: Space) -> int:
    """No file that is larger than a full space can fit in one."""
    most, quota = file.LARGEST_FILE_MB * MB, space.storage.quota
    return most if quota is None else min(most, int(quota * LEEWAY))


def require_size(space: Space, size: int) -> None:
    if size > (most := largest_file(space)):
        raise TooLarge("moving_too_large", most=most // MB)


def bring(space: Space, path: Path, language: str) -> Brought:
    delivery = Delivery(space, path, language, *space.jobs["work"].run(file.survey, path))
    tables = IncomingTables(delivery)
    _require_room(delivery, tables)
    _bring_pictures(delivery)
    _bring_editions(delivery)
    bring_classes(delivery, tables)
    tables.bring((one for one in delivery.contents.tables if not place_of(one.id)), {})
    tables.link_rematches()
    _bring_regulars(delivery)
    _bring_settings(delivery)
    return delivery.brought


def _require_room(delivery: Delivery, tables: IncomingTables) -> None:
    """For what is plainly new. The stores count every byte again as it comes."""
    space, contents = delivery.space, delivery.contents
    if space.storage.quota is None:
        return
    named = {(one.game, one.name) for one in space.editions.listed()}
    new = [
        *(one.member for one in contents.tables if tables.is_new(one)),
        *(one.member for one in contents.editions if (one.game, one.name) not in named),
        *map(file.picture_member, {*contents.pictures} - space.pictures.known()),
    ]
    needed = sum(delivery.sizes[member] for member in new)
    if needed > (free := max(space.storage.quota - space.storage.measure(), 0)):
        raise Refusal("moving_no_room", needed=-(-needed // MB), free=free // MB)


def _bring_pictures(delivery: Delivery) -> None:
    pictures = delivery.space.pictures
    new = sorted({*delivery.contents.pictures} - pictures.known())
    wanted = ((code, file.picture_member(code), partial(checks.picture, code)) for code in new)
    for _, content in delivery.checked(wanted):
        pictures.add([content])


def _bring_editions(delivery: Delivery) -> None:
    space, stored = delivery.space, delivery.space.pictures.known()
    wanted = (
        (one, one.member, partial(checks.edition, one, stored, delivery.language))
        for one in delivery.contents.editions
    )
    for listed, checked in delivery.checked(wanted, lambda one: one.name):
        if space.pictures.weight(checked.pictures) > HEAVIEST_PICTURES_MB * MB:
            heavy = Refusal("pictures_too_heavy", most=HEAVIEST_PICTURES_MB)
            delivery.leave_out(listed.name, Faulty(heavy.worded(translator_for(delivery.language))))
        else:
            delivery.edition_ids[listed.id] = _edition_here(delivery, checked)


def _edition_here(delivery: Delivery, checked: CheckedEdition) -> str:
    """Its id comes from what the file held, so it is found again even once it has been edited."""
    editions, label = delivery.space.editions, checked.label
    edition_id = checks.digest_of(delivery.space.id, checked.digest)[:16]
    here = editions.listed(label.game)
    if any(one.id == edition_id for one in here):
        return edition_id
    for one in here:
        if one.name == label.name and editions.is_same(one, checked.content):
            return one.id
    name = free_name(label.name, [one.name for one in here])
    saved = Saved(edition_id, label.game, name, label.revision, label.time)
    editions.add(saved, checked.content, checked.pictures)
    delivery.brought.editions += 1
    return edition_id


def _bring_regulars(delivery: Delivery) -> None:
    store = delivery.space.decisions
    for _, found in delivery.checked([(None, file.REGULARS, checks.regulars)]):
        theirs, before = _mended(found, delivery.table_ids), len(store.current().paper_games)
        store.change(partial(Decisions.joined_by, other=theirs))
        delivery.brought.results = len(store.current().paper_games) - before


def _mended(found: Decisions, table_ids: dict[str, str]) -> Decisions:
    """A paper game keeps its id, which opens nothing, and by which it is known again."""
    ids = {one: one for one in found.paper_games} | table_ids
    games = in_slices(found.paper_games.values())
    return Decisions(
        found.merges,
        {ids[game]: seats for game, seats in found.moves.items() if game in ids},
        {ids[one.id]: replace(one, id=ids[one.id]) for one in games},
    )


def _bring_settings(delivery: Delivery) -> None:
    space, brought = delivery.space, delivery.contents.settings
    for name in brought.keys() & mergers().keys():
        here = space.settings.get(name)
        value = space.jobs["work"].run(
            checks.merged_setting, name, here, brought[name], delivery.language
        )
        if isinstance(value, Faulty):
            delivery.leave_out(name, value)
        elif value != here:
            space.settings.put(name, value)
