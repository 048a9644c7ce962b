"""What a table's live pages are rendered from: a view, and what is around the table."""

from functools import cached_property
from typing import Any

from msgspec import Raw
from msgspec.structs import replace

from tablee_projections.classes.places import place_of
from tablee_projections.table import Table
from tablee_server.app.access import Access
from tablee_server.app.computers import has_people
from tablee_server.app.facts import facts_at
from tablee_server.app.network_status import network_status
from tablee_server.app.room import Watcher
from tablee_server.app.space import Space
from tablee_server.engine.capacity import free_colours, has_room
from tablee_server.engine.kit.turns import Mark
from tablee_server.engine.seating import retire_in
from tablee_server.records.audit.report import spelt_fingerprints
from tablee_server.registry import RULEBOOKS
from tablee_server.store.credentials import Caller
from tablee_server.views.table import VISITOR, as_json, common_json, live_view
from tablee_server.views.translators import translator_for
from tablee_server.web.live.context import PageContext, Setting
from tablee_server.web.live.page import LivePage
from tablee_server.web.live.regulars import suggested, tally
from tablee_templates.regions import Pieces, Regions
from tablee_templates.rules import Facts


class LivePages:
    """One table's pages at one instant. What all its viewers share is worked out once."""

    def __init__(self, space: Space, table_id: str) -> None:
        self._space = space
        self._id = table_id
        self._room = space.presence.rooms[table_id]
        self._regions: dict[object, Regions] = {}
        self._boards: dict[Regions, Pieces] = {}
        self._common_json: dict[str, dict[str, Raw]] = {}
        self.table = space.tables.now(table_id)
        self.rulebook = space.table_editions.rulebook(table_id, self.table)
        self._room.regions.turn_to(self.table.version)

    def json(self, access: Access, language: str) -> bytes:
        table = self._shown_to(access)
        view = live_view(table, access.caller.at(table), self.rulebook, self._room.offers)
        if table is not self.table:
            return as_json(view, common_json(table, language))
        if language not in self._common_json:
            self._common_json[language] = common_json(table, language, self._room.history)
        return as_json(view, self._common_json[language])

    def page(self, watcher: Watcher, caller: Caller) -> LivePage:
        access = self._space.access(caller)
        table = self._shown_to(access)
        actor = VISITOR if watcher.page == "screen" else caller.at(table)
        reader = watcher.language, str(watcher.zone)
        if reader not in self._regions:
            common = self._common(watcher)
            identity = reader, common["view"], table.roster.former
            self._regions[reader] = Regions(self._room.regions, common, identity)
        ctx = self._context(access, watcher, hosts=actor.hosts)
        view = live_view(table, actor, self.rulebook, self._room.offers)
        values = {
            "view": view,
            "you": view.you,
            "page": watcher.page,
            "ctx": ctx,
            "away": ctx.offline,
            "edition": self.rulebook.edition() if actor.hosts and not table.play else None,
            "facts": None if table.play else self._facts,
            "fingerprints": (),
        }
        if table.status == "finished":  # Before, a hash would let anyone test a guess at a secret.
            say = translator_for(watcher.language, table, watcher.zone)
            values["fingerprints"] = spelt_fingerprints(table.moves, say)
        regions = self._regions[reader]
        board = self._board(regions) if watcher.page == "board" and table.play else []
        return LivePage(regions, values, board, self.table, self.rulebook)

    def _board(self, regions: Regions) -> Pieces:
        """It is made from the public's view, so one serves all."""
        if regions not in self._boards:
            public = live_view(self._shown_to(self._space.access(Caller())), VISITOR)
            self._boards[regions] = regions.afresh("table/board.html", {"view": public})
        return self._boards[regions]

    def _shown_to(self, access: Access) -> Table[Any]:
        return self.table if self._is_played else access.table_shown(self._id, self.table)

    def _common(self, watcher: Watcher) -> dict[str, Any]:
        table = self.table
        currency = table.ledger.currency if table.ledger else None
        return {
            "t": translator_for(watcher.language, table, watcher.zone).marking(table.game),
            "table_id": self._id,
            "games": RULEBOOKS,
            "view": Setting(
                table.game,
                table.title,
                table.status,
                table.options,
                currency,
                table.seated,
                table.roster.banker,
            ),
        }

    @cached_property
    def _facts(self) -> Facts:
        return facts_at(self._space, self._id, self.table)

    @cached_property
    def _is_played(self) -> bool:
        return self._space.access(Caller()).is_played(self._id, self.table)

    @cached_property
    def _has_stranded_devices(self) -> bool:
        """A shared device that comes back is a new one, so only the latest counts."""
        roster = self.table.roster
        own = (seat.device for seat in roster.seats)
        return self._space.presence.are_stranded([*own, *roster.shared[-1:]])

    @cached_property
    def _public(self) -> PageContext:
        space, table, place = self._space, self.table, place_of(self._id)
        connected = space.presence.devices_online(self._id)
        online = tuple(seat.number for seat in table.roster.seats if seat.device in connected)
        classroom = space.class_store.find(place.class_id) if place and not table.play else None
        return PageContext(
            online=online,
            free_colours=free_colours(self.rulebook, table),
            has_room=has_room(self.rulebook, table),
            has_moves_to_undo=any(table.undoable()),
            just_resumed=table.just_resumed,
            computers_stopped=not has_people(table),
            computer_waits=table.turn in table.roster.computers and table.moves[-1].is_only_undo,
            may_leave=retire_in(self.rulebook) is not None,
            marks_absences=not place and Mark in self.rulebook.commands,
            place=place,
            pupils=classroom.register(place.number) if classroom and place else {},
            held=not self._is_played and space.in_use.is_held(self._id, table),
            code="" if place or table.imported else space.directory.code_of(self._id),
            rematch=space.directory.rematch_of(self._id),
        )

    def _context(self, access: Access, watcher: Watcher, *, hosts: bool) -> PageContext:
        space, table, public = self._space, self.table, self._public
        device, roster = access.caller.device, table.roster
        others = [
            seat.number
            for seat in roster.seats
            if seat.device not in (None, device) and not seat.level
        ]
        offline = tuple(seat for seat in others if seat not in public.online)
        requests = {d: one for d, one in self._room.requests.items() if hosts or d == device}
        namesakes = {d: roster.namesake(one.name) for d, one in requests.items() if one.name}
        address = space.presence.address_for(self._id, watcher.origin)
        lobby, over = table.status == "lobby", table.status == "finished"
        is_new_host = hosts and device not in roster.roles and roster.seat_on(device) is None
        at_table = space.regulars, access, self._id, table
        counts = (lobby or over) and watcher.page != "screen" and not public.place
        return replace(
            public,
            device=device,
            offline=offline,
            alone=not others and self._room.tokens_online() <= {watcher.token},
            requests=requests,
            namesakes={d: seat.number for d, seat in namesakes.items() if seat},
            may_be_returning=is_new_host and not (public.place or over) and bool(offline),
            shared_devices=roster.shared if hosts else (),
            barred=not access.is_admitted(self._id, table),
            looks_back=access.may_look_back(self._id),
            record_withheld=access.why_no_record(self._id) if over or table.imported else None,
            address=address,
            addresses=space.addresses.choices(watcher.origin) if hosts else {},
            unreachable=space.addresses.only_here(address),
            network=network_status(space, access) if hosts else None,
            address_changed=hosts and not over and self._has_stranded_devices,
            editions=access.saved_editions(table.game) if lobby else None,
            edition=access.edition_given(self._id) if lobby else None,
            tally=tally(*at_table) if counts else (),
            suggested=suggested(*at_table) if counts and lobby and hosts else None,
        )
