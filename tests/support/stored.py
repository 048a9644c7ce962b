"""Simulated games put into a store, as if they had been played on it."""

from contextlib import closing
from hashlib import sha256

from tablee_server.store.database import Database
from tablee_server.store.ids import FIRST_SPACE, new_table_id
from tablee_server.store.log import Log
from tablee_server.store.storage import Storage
from tablee_server.store.whole_log import WholeLog


def store(data, entries, origin="played"):
    """Returns the table's id. A server may be running on this folder."""
    table_id = new_table_id(FIRST_SPACE, origin)
    with closing(Database(data)) as database:
        Log(database, WholeLog(database), Storage(database, FIRST_SPACE)).append(table_id, entries)
    return table_id


def enrol(data, devices, owner=None):
    """Give these devices of a simulated game a token each."""
    tokens = {device: device.ljust(43, "_") for device in devices}
    with closing(Database(data)) as database:
        rows = [
            (sha256(token.encode()).hexdigest(), one, FIRST_SPACE if one == owner else None)
            for one, token in tokens.items()
        ]
        database.execute_many("INSERT INTO devices VALUES (?, ?, ?, 0)", rows)
    return tokens
