"""Bringing classes in, each with its tables. One that differs from its namesake comes beside it."""

from collections.abc import Mapping
from functools import partial
from itertools import count

import msgspec
from msgspec.structs import replace

from tablee_projections.classes.classroom import Classroom
from tablee_server.app.moving import checks
from tablee_server.app.moving.delivery import Delivery
from tablee_server.app.moving.file import class_member
from tablee_server.app.moving.tables import IncomingTables
from tablee_server.engine.fields import free_name
from tablee_server.store.ids import new_class_id


def bring_classes(delivery: Delivery, tables: IncomingTables) -> None:
    """A class is saved after its tables, so it never shows with some of its games missing."""
    store, listed = delivery.space.class_store, {one.id: one for one in delivery.contents.tables}
    wanted = (
        (class_id, class_member(class_id), partial(checks.classroom, class_id))
        for class_id in delivery.contents.classes
    )
    for _, (found, digest) in delivery.checked(wanted):
        here = {one.id: one for one in store.listed()}
        class_id = _id_for(delivery, found, digest, here)
        places = _places(found, class_id)
        tables.bring([listed[one] for one in found.lineups if one in listed], places)
        if class_id not in here:
            name = free_name(found.name, [one.name for one in here.values()])
            store.save(replace(_mended(delivery, found, class_id), name=name))
            delivery.brought.classes += 1


def _id_for(
    delivery: Delivery, found: Classroom, digest: str, here: Mapping[str, Classroom]
) -> str:
    """The same for the same document, until a deletion uses up the ids of its tables."""
    for one in here.values():
        if one.name == found.name and _essence(one, one.id) == _essence(found, one.id):
            return one.id
    space = delivery.space
    ids = (new_class_id(space.id, checks.digest_of(space.id, digest, turn)) for turn in count())
    return next(
        class_id
        for class_id in ids
        if class_id in here
        or not any(map(space.log.was_deleted, _places(found, class_id).values()))
    )


def _places(found: Classroom, class_id: str) -> dict[str, str]:
    """The id that each of its tables has in a class of this id."""
    return {one: one.replace(found.id, class_id, 1) for one in found.lineups}


def _essence(found: Classroom, class_id: str) -> bytes:
    """What a journey to another server and back leaves alone."""
    places = _places(found, class_id)
    lineups = {places[one]: lineup for one, lineup in found.lineups.items()}
    tallies = [replace(tally, edition=None) for tally in found.tallies]
    kept = found.game, found.options, found.pupils, lineups, tallies
    return msgspec.json.encode(kept)


def _mended(delivery: Delivery, found: Classroom, class_id: str) -> Classroom:
    places, edition_for = _places(found, class_id), delivery.edition_for
    return replace(
        found,
        id=class_id,
        edition=delivery.edition_ids.get(found.edition or ""),
        tables=tuple(places[one] for one in found.tables),
        lineups={places[one]: lineup for one, lineup in found.lineups.items()},
        tallies=tuple(replace(one, edition=edition_for(one.edition)) for one in found.tallies),
        groups=tuple(replace(one, edition=edition_for(one.edition)) for one in found.groups),
        address=None,
        revision=0,
        receipt=None,
    )
