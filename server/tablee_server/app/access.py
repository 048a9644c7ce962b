"""What one caller may do and see. Every route, page and socket asks here, and nothing else decides.

Within a game, who may send which command is a rule, and so the referee's to say.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

from tablee_events.chain import Actor
from tablee_events.editions import Quiz
from tablee_printables.press.parts import Part
from tablee_projections.answers import pinned_edition, without_answers
from tablee_projections.catalogue import Listing
from tablee_projections.classes.places import place_of
from tablee_projections.regulars.circle import Circle
from tablee_projections.roster import Seat
from tablee_projections.table import Table
from tablee_projections.timeline import Timeline
from tablee_server.app.editions_in_use import EditionsInUse, Use
from tablee_server.app.join_requests import JoinRequest
from tablee_server.app.presence import Presence
from tablee_server.app.regulars import Regulars
from tablee_server.app.tables import Change, Tables
from tablee_server.app.timelines import Timelines
from tablee_server.engine.command import UNDER_WAY
from tablee_server.errors import Forbidden, Unavailable, Unidentified
from tablee_server.registry import LAYOUTS, RULEBOOKS
from tablee_server.store.catalogue import Catalogue
from tablee_server.store.credentials import Caller
from tablee_server.store.directory import Directory
from tablee_server.store.editions import Editions, Saved
from tablee_server.store.ids import FIRST_SPACE, origin_of

#: Whom a route is for at a class's table, which has no public.
Audience = Literal["anyone", "players", "owner"]


def is_restricted(table_id: str) -> bool:
    """Anyone who has the link of any other table may watch it."""
    return place_of(table_id) is not None or origin_of(table_id) == "demo"


@dataclass(slots=True)
class Access:
    caller: Caller
    _space: str
    _tables: Tables
    _timelines: Timelines
    _presence: Presence
    _in_use: EditionsInUse
    _directory: Directory
    _editions: Editions
    _catalogue: Catalogue
    _regulars: Regulars

    # The server, and the space

    def require_device(self) -> None:
        if self.caller.device is None:
            raise Unidentified("bad_token")

    def require_owner(self) -> None:
        if not self.caller.owner:
            raise Forbidden("owner_only")

    @property
    def is_operator(self) -> bool:
        """The first space's owner runs the server, and has no right in any other space."""
        return self.caller.owner and self._space == FIRST_SPACE

    def require_operator(self) -> None:
        self.require_owner()
        if not self.is_operator:
            raise Forbidden("operator_only")

    def require_may_make_space(self, *, by_invitation: bool) -> None:
        if by_invitation and not self.is_operator:
            raise Forbidden("spaces_invited")

    def require_may_open(self) -> None:
        if not self._directory.guests_may_open:
            self.require_owner()

    @property
    def is_limited(self) -> bool:
        """Whether the limits on guesses, new tables and processor time apply."""
        return not self.is_operator

    # A table

    def is_listed(self, table_id: str, listing: Listing) -> bool:
        """On this caller's home page."""
        known = listing.roster.actor(self.caller.device, owner=self.caller.owner).role != "visitor"
        return known and origin_of(table_id) == "played" and place_of(table_id) is None

    def has_hosted(self, table_id: str, listing: Listing) -> bool:
        """The owner is a host of every table, but is not invited to restart another family's."""
        opened = self.caller.owner and listing.opener.role == "owner"
        hosted = opened or listing.roster.actor(self.caller.device).hosts
        return hosted and origin_of(table_id) == "played"

    def may_sit_unasked(self, table_id: str, table: Table[Any], address: str | None) -> bool:
        has_allowance = self._presence.rooms[table_id].has_seats_for(address)
        return table.status == "lobby" and (has_allowance or self.caller.at(table).hosts)

    def require_audience(self, table_id: str, audience: Audience) -> None:
        """A server that is closed to guests shows them no demo, even at a link that they kept."""
        if origin_of(table_id) == "demo":
            self.require_may_open()
        elif audience == "players":
            self.require_admitted(table_id, self._tables.now(table_id))
        elif audience == "owner" and not self.may_look_back(table_id):
            raise Forbidden("class_private")

    def may_look_back(self, table_id: str) -> bool:
        return self.caller.owner or place_of(table_id) is None

    def is_admitted(self, table_id: str, table: Table[Any]) -> bool:
        return place_of(table_id) is None or self.caller.at(table).role not in ("player", "visitor")

    def require_admitted(self, table_id: str, table: Table[Any]) -> None:
        if not self.is_admitted(table_id, table):
            raise Forbidden("class_private")

    def require_may_ask(self, table_id: str, table: Table[Any], request: JoinRequest) -> None:
        """A class's table has one device for all, and no seat on a phone."""
        if place_of(table_id) and not (request.shared or self.caller.at(table).hosts):
            raise Forbidden("class_private")

    def require_known(self, table_id: str) -> Actor:
        """A token is good at a table while its device has a place there, or is asking for one."""
        actor, rooms = self.caller.at(self._tables.now(table_id)), self._presence.rooms
        if actor.role == "visitor" and self.caller.device not in rooms[table_id].requests:
            raise Unidentified("bad_token")
        return actor

    def require_host(self, table_id: str) -> None:
        if not self.require_known(table_id).hosts:
            raise Forbidden("host_only")

    def require_plays(self, table: Table[Any], seat: int, refusal: str) -> None:
        if seat not in table.roster.viewer(self.caller.at(table)).plays:
            raise Forbidden(refusal)

    # Regulars. The owner knows of every game, and anyone else of those where they had a place.

    def circle(self) -> Circle:
        return self._circle_of(self.caller.device, owner=self.caller.owner)

    def circle_at(self, table_id: str, table: Table[Any]) -> Circle:
        """A table's tally counts what its opener knows of. It is only for those who are there."""
        self._catalogue.keep_up()
        listing = self._catalogue.listing(table_id)
        if listing is None or self.caller.at(table).role == "visitor":
            return Circle([])
        return self._circle_of(listing.opener.device, owner=listing.opener.role == "owner")

    def may_see_tally_of(self, table_id: str, table: Table[Any], seat: Seat) -> bool:
        """Anyone with the link can sit down under any name, and must learn nothing by it."""
        listing = self._catalogue.listing(table_id)
        return self.caller.at(table).hosts or bool(
            listing and seat.number not in listing.self_named
        )

    def _circle_of(self, device: str | None, *, owner: bool) -> Circle:
        return self._regulars.everyone() if owner else self._regulars.met_by(device)

    # Answers. The owner sees them all.

    def table_shown(self, table_id: str, table: Table[Any]) -> Table[Any]:
        """A table as it is now. Where a game is being played, its rules say what is shown."""
        if self.is_played(table_id, table) or not self.why_masked(table_id, table):
            return table
        return without_answers(table)

    def timeline(self, table_id: str) -> Timeline:
        """A table's past, for all that looks back."""
        masked = self.why_masked(table_id, self._tables.now(table_id))
        timeline = self._timelines.of(table_id)
        return timeline.shown_by(without_answers) if masked else timeline

    def is_masked(self, table_id: str) -> bool:
        try:
            return bool(self.why_masked(table_id, self._tables.now(table_id)))
        except Unavailable:  # There is no telling which questions a damaged table has.
            return not self.caller.owner

    def why_masked(self, table_id: str, table: Table[Any]) -> Use | None:
        """Why the answers that were given at a table are kept from this caller, if they are.

        Its own people have heard them, so another family's game is no reason to hide them.
        """
        if self.caller.owner:
            return None
        member = None if self.caller.at(table).role == "visitor" else self.caller.device
        edition = pinned_edition(table)
        return self._in_use.use_of(table.game, edition, besides=table_id, played_by=member)

    def why_no_record(self, table_id: str) -> str | None:
        """The code of the refusal, if any. A record holds all secrets and the whole edition."""
        table = self._tables.now(table_id)
        usual, edition = RULEBOOKS[table.game], pinned_edition(table)
        if usual.has_secrets and table.status != "finished":
            return "record_secret"
        if self.caller.owner:
            return None
        # The owner's editions hold a teacher's answers, and so may one that came in a record.
        brought = origin_of(table_id) == "imported" and edition not in (None, usual.edition())
        if brought or self._editions.was_given(table_id):
            return "record_owner_only"
        use = self._in_use.use_of(table.game, edition)
        return use and f"record_used_by_{use}"

    def require_record(self, table_id: str) -> None:
        if reason := self.why_no_record(table_id):
            raise Forbidden(reason)

    def saved_edition(self, game: str, edition_id: str | None) -> Saved | None:
        """None stands for ours, which is everyone's. A guest never learns if an id exists."""
        if not edition_id:
            return None
        self.require_owner()
        return self._editions.find(edition_id, game)

    def saved_editions(self, game: str) -> list[Saved] | None:
        return self._editions.listed(game) if self.caller.owner and game in LAYOUTS else None

    def edition_given(self, table_id: str) -> Saved | None:
        return self._editions.given(table_id) if self.caller.owner else None

    def may_print_answers(self, game: str) -> bool:
        """Those of our edition, where a card may carry its own."""
        return self.caller.owner or not self._in_use.use_of(game, RULEBOOKS[game].edition())

    def withheld_parts(self, parts: Iterable[Part], asked: Iterable[str] = ()) -> set[str]:
        """Those that may not be printed. Pupils reach the same server as their teacher."""
        withheld = set() if self.caller.owner else {part.name for part in parts if part.secret}
        if withheld.intersection(asked):
            raise Forbidden("print_secret")
        return withheld

    def require_free_edition(self, change: Change) -> None:
        """At a table of their own, guests would put another game's questions to themselves.

        A class's questions close every such table. A family's close it to those who play there.
        """
        table_id, caller, before, after = change
        if caller.owner or place_of(table_id):
            return
        if before.status in UNDER_WAY:
            if after.status == "playing" and self._in_use.is_held(table_id, before):
                raise Forbidden("game_held_by_class")
        elif after.status in UNDER_WAY or not before.version:
            edition = pinned_edition(after) or RULEBOOKS[after.game].edition()
            if not isinstance(edition, Quiz) or self._in_use.has_leave(table_id, before):
                return
            self.require_no_class(after.game, edition)
            for _, other in self._in_use.games_with(after.game, edition) if before.version else ():
                if other.roster.viewer(other.roster.actor(caller.device)).here:
                    raise Forbidden("edition_used_by_own_game")

    def require_no_class(self, game: str, edition: Any) -> None:
        if not self.caller.owner and self._in_use.by_class(game, edition):
            raise Forbidden("edition_used_by_class")

    def is_played(self, table_id: str, table: Table[Any]) -> bool:
        """Then all are shown the same. A class's counts until its next game: pupils look on."""
        if place_of(table_id) and self._directory.rematch_of(table_id) is None:
            return True
        under_way = table.status in UNDER_WAY and not table.imported
        return under_way and not self._in_use.is_held(table_id, table)
