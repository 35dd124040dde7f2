"""Between rows and values."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import fields
from functools import cache
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from pydantic import TypeAdapter
from pydantic_core import from_json

from redraft.store.database import Database

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

T = TypeVar("T")
Record = TypeVar("Record", bound="DataclassInstance")


def dump(value: object) -> str:
    """As JSON. Defaults are left out, so changing a stored value's default takes a migration."""
    return _adapter(type(value)).dump_json(value, exclude_defaults=True).decode()


def load(kind: type[T], text: str) -> T:
    value: T = _adapter(kind).validate_json(text)
    return value


_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


class Table(Generic[Record]):
    """A table whose columns are a dataclass's fields. Those named in `json` hold structured values."""

    def __init__(self, name: str, record: type[Record], json: Collection[str] = ()) -> None:
        self._name, self._record, self._json = name, record, json
        self._types = {field.name: field.type for field in fields(record)}

    def where(self, db: Database, clause: str, *parameters: object) -> list[Record]:
        found = db.query(f"SELECT {', '.join(self._types)} FROM {self._name} WHERE {clause}", parameters)
        return [_adapter(self._record).validate_python(self._decoded(row)) for row in found]

    def first(self, db: Database, clause: str, *parameters: object) -> Record | None:
        return next(iter(self.where(db, f"{clause} LIMIT 1", *parameters)), None)

    def insert(self, db: Database, **values: object) -> int:
        marks = ", ".join("?" * len(values))
        sql = f"INSERT INTO {self._name} ({', '.join(values)}) VALUES ({marks})"
        return db.execute(sql, self._encoded(values)).lastrowid or 0

    def update(self, db: Database, row_id: int | str, **values: object) -> None:
        assignments = ", ".join(f"{column} = ?" for column in values)
        db.execute(f"UPDATE {self._name} SET {assignments} WHERE id = ?", [*self._encoded(values), row_id])

    def delete(self, db: Database, row_id: int | str) -> None:
        db.execute(f"DELETE FROM {self._name} WHERE id = ?", [row_id])

    def _decoded(self, row: dict[str, Any]) -> dict[str, Any]:
        return row | {column: from_json(row[column]) for column in self._json if row[column] is not None}

    def _encoded(self, values: dict[str, object]) -> Sequence[object]:
        return [
            _adapter(self._types[column]).dump_json(value, exclude_defaults=True).decode()
            if column in self._json and value is not None
            else value
            for column, value in values.items()
        ]
