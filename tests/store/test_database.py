import os
import resource
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import pytest

from redraft.errors import RedraftError
from redraft.store import database, documents
from redraft.store.database import Store
from redraft.store.migrations import MIGRATIONS


@pytest.fixture
def store(data_folder):
    store = Store.open(data_folder)
    add(store, "First")
    return store


def add(store, title, brief=""):
    with store.writing() as db:
        documents.add(db, "", title, [], brief)


def titles(store):
    with store.reading() as db:
        assert db.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        return sorted(each.title for each in documents.owned_by(db, ""))


@contextmanager
def files_of_at_most(size):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@contextmanager
def read_only(folder):
    user = os.geteuid()
    folder.chmod(0o555)
    os.seteuid(user or 65534)  # Root may write anywhere.
    try:
        yield
    finally:
        os.seteuid(user)
        folder.chmod(0o755)


def test_a_database_from_a_newer_version_is_refused_untouched(store):
    with closing(sqlite3.connect(store.path)) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = store.path.read_bytes()
    with pytest.raises(RedraftError, match="newer Redraft"):
        Store.open(store.path.parent)
    assert store.path.read_bytes() == before


def test_a_file_that_is_no_database_is_refused_untouched(tmp_path):
    (tmp_path / "redraft.db").write_text("Dear colleague," * 100)
    with pytest.raises(RedraftError, match="damaged"):
        Store.open(tmp_path)
    assert (tmp_path / "redraft.db").read_text() == "Dear colleague," * 100


def test_a_migration_makes_a_backup_first(store, monkeypatch):
    step = "UPDATE documents SET title = 'Migrated'"
    monkeypatch.setattr(database, "MIGRATIONS", [*MIGRATIONS, lambda db: db.execute(step)])
    assert titles(Store.open(store.path.parent)) == ["Migrated"]
    (backup,) = store.path.parent.glob("redraft-backup-*.db")
    assert titles(Store(backup)) == ["First"]


def test_a_migration_that_fails_changes_nothing(store, monkeypatch):
    steps = "DELETE FROM documents; SELECT nonsense;"
    monkeypatch.setattr(database, "MIGRATIONS", [*MIGRATIONS, lambda db: db.executescript(steps)])
    with pytest.raises(sqlite3.OperationalError):
        Store.open(store.path.parent)
    assert titles(store) == ["First"]


def test_a_full_disk_is_named_and_harms_nothing(store):
    with files_of_at_most(2_000_000), pytest.raises(RedraftError, match="is full"):
        add(store, "Second", "words " * 1_000_000)
    add(store, "Third")
    assert titles(store) == ["First", "Third"]


def test_a_read_only_folder_is_named_and_harms_nothing(store):
    with read_only(store.path.parent), pytest.raises(RedraftError, match="cannot write to"):
        add(store, "Second")
    assert titles(store) == ["First"]


def test_many_writers_on_a_new_folder_are_never_locked_out(tmp_path):
    together = threading.Barrier(12)

    def work(number):
        together.wait()
        store = Store.open(tmp_path)
        for step in range(10):
            add(store, f"{number} {step}")

    with ThreadPoolExecutor(12) as pool:
        list(pool.map(work, range(12)))
    assert len(titles(Store.open(tmp_path))) == 120
