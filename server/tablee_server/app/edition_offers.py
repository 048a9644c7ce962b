"""A copy of an edition, offered by link to the owner of another space.

Whoever takes it has its answers, and a pupil may make a space. So a link works once: it is
worthless after the colleague has used it, and she finds out if someone was there before her.
"""

from dataclasses import dataclass

from tablee_server.app.server import Server
from tablee_server.app.space import Space
from tablee_server.engine.fields import free_name
from tablee_server.errors import Missing, Refusal
from tablee_server.store.edition_links import linked
from tablee_server.store.editions import Saved


@dataclass(frozen=True)
class EditionOffer:
    token: str
    sender: Space
    saved: Saved

    @classmethod
    def behind(cls, server: Server, token: str) -> "EditionOffer":
        space_id, edition_id = linked(server.database, token)
        sender = server.space(space_id)
        return cls(token, sender, sender.editions.find(edition_id))

    def name_in(self, space: Space) -> str:
        return free_name(
            self.saved.name, [one.name for one in space.editions.listed(self.saved.game)]
        )

    def accept(self, space: Space) -> Saved:
        """A refusal leaves nothing behind, and the link as it was."""
        if space.id == self.sender.id:
            raise Refusal("own_edition_link")
        edition = self.sender.editions.content(self.saved)
        pictures = self.sender.editions.pictures_of(self.saved)
        new_pictures = pictures.keys() - space.pictures.known()
        space.pictures.add(pictures.values())
        try:
            copy = space.editions.save(self.saved.game, self.name_in(space), edition)
        except Refusal:
            space.pictures.drop_spare(new_pictures)
            raise
        if not self.sender.edition_links.spend(self.token):
            space.editions.delete(copy.id)
            raise Missing("unknown_edition_link")
        return copy
