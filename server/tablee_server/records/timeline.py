"""Timelines as the server makes them: an empty one, or that of a record which someone brings."""

from collections.abc import Sequence

from tablee_events.chain import Entry
from tablee_events.record import BadRecord
from tablee_projections.moves import moves_of
from tablee_projections.timeline import Timeline
from tablee_server.views.history import in_words
from tablee_server.views.table import VISITOR
from tablee_server.views.translators import translator_for
from tablee_templates.mentions import seats_named
from tablee_templates.messages import LANGUAGES


def new_timeline() -> Timeline:
    return Timeline(lambda phrase: seats_named(phrase.key, phrase.values))


def timeline_of(entries: Sequence[Entry]) -> Timeline:
    """Raises `BadRecord` at the first move of a sound record that cannot be shown or told.

    A forged event may fold and yet mean nothing, such as a card that is not in the edition.
    """
    timeline, version = new_timeline(), 0
    try:
        for move in moves_of(entries):
            version = move.version
            timeline.add(move)
            if state := timeline.table.state:
                state.view(timeline.table.viewer(VISITOR))
        say = translator_for(LANGUAGES[0], timeline.table)
        for index, move in enumerate(timeline.moves):
            version = move.version
            in_words(timeline.line(index), say)
    except Exception as error:
        raise BadRecord(version, "senseless") from error
    return timeline
