"""Readiness, and metrics that tell the operator nothing of anyone."""

import pytest
from prometheus_client.parser import text_string_to_metric_families

from tablee_server.web.application import create_app
from tests.support.site import Site, sql

TOKEN = "for-prometheus"


@pytest.fixture
def site(tmp_path):
    site = Site(tmp_path, admission="open")
    site.app = create_app(site.server, metrics_token=TOKEN)
    yield site
    site.database.close()


def scrape(site):
    answer = site.api.request("GET", "/metrics", TOKEN)
    assert answer.status == 200
    families = text_string_to_metric_families(answer.content.decode())
    return {(s.name, *s.labels.values()): s.value for family in families for s in family.samples}


def test_the_metrics_are_for_the_operator_and_for_their_own_token(site):
    _, teacher = site.server.make_space("Mme Martin")
    callers = (site.space.credentials.owner_key, TOKEN, teacher, None, "guessé")
    answers = [site.api.request("GET", "/metrics", token).status for token in callers]
    assert answers == [200, 200, 403, 403, 401]


def test_the_metrics_token_opens_nothing_else(site):
    for path in ("/spaces", "/tables", "/players"):
        assert site.api.request("GET", path, TOKEN).status == 401
    assert site.browser().get(f"/?key={TOKEN}").status_code == 401


def test_a_server_with_no_metrics_token_takes_none(site):
    site.restart()
    assert site.api.request("GET", "/metrics", TOKEN).status == 401
    assert site.api.request("GET", "/metrics").status == 403


def test_they_count_what_happened(site):
    table = site.api.open()
    site.server.make_space("Mme Martin")
    before = scrape(site)
    assert [table.pay(table.host, "bank", "pot", n).status for n in (5, 5, -5)] == [200, 200, 400]
    after = scrape(site)

    def rise(*series):
        return after[series] - before.get(series, 0)

    assert rise("tablee_command_seconds_count") == 3
    assert rise("tablee_requests_total", "tables.command", "200") == 2
    assert rise("tablee_requests_total", "tables.command", "400") == 1
    assert (after["tablee_spaces",], after["tablee_tables_in_memory",]) == (1, 1)
    assert after["tablee_disk_free_bytes",] > 0


def test_no_request_puts_anything_of_its_own_in_a_label(site):
    def visit(name):
        _, key = site.server.make_space(name)
        table = site.api.open(names=(name, "Sam"))
        table.send(table.host, name)
        for path in (f"/{name}", f"/t/{table.id}", f"/t/{name}", f"/?key={key}"):
            site.browser().get(path)
        site.browser().open("/", method=name.upper())
        return scrape(site).keys()

    scrape(site)  # A scrape is itself counted, once it is answered.
    assert visit("Lea") == visit("Ines")


def test_a_database_that_cannot_be_read_shows_in_both_but_not_in_the_health(site):
    assert site.api.request("GET", "/ready").body == {"status": "ready"}
    before = scrape(site)
    for table in ("stored_events", "spaces"):
        sql(site, f"ALTER TABLE {table} RENAME TO lost_{table}")
    assert site.api.request("GET", "/ready").refusal == (503, "not_readable")
    assert site.api.request("GET", "/health").status == 200
    after, faults = scrape(site), ("tablee_faults_total", "not_readable")
    assert (before["tablee_database_up",], after["tablee_database_up",]) == (1, 0)
    assert after[faults] == before.get(faults, 0) + 1
