"""Static files are compressed and cached. Nothing else is compressed."""

import gzip

import pytest

GZIP = {"Accept-Encoding": "gzip, deflate, br, zstd"}


@pytest.mark.parametrize(
    ("name", "kind", "keeping"),
    [
        ("css/base.css", "text/css", "no-cache"),
        ("css/palettes.css", "text/css", "no-cache"),
        ("js/morph.js", "text/javascript", "no-cache"),
        ("pictures/1F54C.svg", "image/svg+xml", "max-age=86400"),
        ("fonts/cinzel.ttf", "font/ttf", "max-age=86400"),
        ("fonts/nunito-latin.ttf", "font/ttf", "max-age=86400"),
    ],
)
def test_a_static_file_is_sent_compressed_and_only_once(site, name, kind, keeping):
    browser, url = site.browser(), f"/static/{name}"
    plain, packed = browser.get(url), browser.get(url, headers=GZIP)
    assert (plain.content_encoding, packed.content_encoding) == (None, "gzip")
    assert gzip.decompress(packed.data) == plain.data
    for sent, headers in ((plain, {}), (packed, GZIP)):
        assert (sent.mimetype, sent.headers["Cache-Control"]) == (kind, keeping)
        assert (sent.headers["Vary"], sent.content_length) == ("Accept-Encoding", len(sent.data))
        again = browser.get(url, headers=headers | {"If-None-Match": sent.headers["ETag"]})
        assert (again.status_code, again.data) == (304, b"")


def test_a_file_that_changes_is_compressed_again(site, monkeypatch):
    for content in (b"old" * 500, b"new" * 500):
        monkeypatch.setattr("tablee_server.web.routes.assets.palettes", lambda c=content: c)
        sent = site.browser().get("/static/css/palettes.css", headers=GZIP)
        assert gzip.decompress(sent.data) == content


def test_pages_and_answers_are_not_compressed(site):
    table = site.api.open()
    for url in ("/", f"/t/{table.id}", f"/t/{table.id}/qr.svg", f"/api/v1/tables/{table.id}"):
        sent = site.browser().get(url, headers=GZIP)
        assert (sent.status_code, sent.content_encoding) == (200, None)
