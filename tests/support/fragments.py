"""A cache of pieces that checks the templates which use it."""

from tablee_templates.fragments import Fragments


class CheckedFragments(Fragments):
    """Renders every piece anyway, and fails if it differs from what would have been reused."""

    def reuse(self, version, *common):
        # With one version for all, no piece is ever forgotten.
        reused = super().reuse(0, *common)

        def checked(*reads, caller):
            piece = caller()
            kept = reused(*reads, caller=lambda: piece)
            assert kept == piece, f"the piece {reads[0]!r} reads something that it does not name"
            return piece

        return checked
