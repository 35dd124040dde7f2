"""Waiting that the editor can end. The threads are daemons, so that a hung call never keeps Redraft open."""

import queue
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, wait
from typing import TypeVar

from redraft.models.calls import Cancelled, ModelError
from redraft.models.failures import TimedOut, Unreachable

Item = TypeVar("Item")
Result = TypeVar("Result")

TICK = 0.05
_LONGEST_HEAD_START = 20


def pause(seconds: float, stop: threading.Event) -> None:
    if stop.wait(seconds):
        raise Cancelled


def within(seconds: float, stop: threading.Event, work: Callable[[], Result]) -> Result:
    """A deadline for the whole of the work. A socket's time-out starts again with every byte."""
    future: Future[Result] = Future()
    threading.Thread(target=_settle, args=(future, work), daemon=True).start()
    deadline = time.monotonic() + seconds
    while not wait([future], TICK).done:
        pause(0, stop)
        if time.monotonic() > deadline:
            raise TimedOut(seconds)
    return future.result()


def in_parallel(
    function: Callable[[Item], Result],
    items: Sequence[Item],
    *,
    width: int,
    warm: bool,
    stop: threading.Event,
) -> Iterator[tuple[Item, Result | ModelError]]:
    """Results as they come. If a whole first wave finds the service down, the rest are not tried."""
    finished: queue.SimpleQueue[tuple[Item, Future[Result]]] = queue.SimpleQueue()
    head_start = time.monotonic() + _LONGEST_HEAD_START * warm
    started = done = down = 0
    while done < len(items):
        pause(0, stop)
        room = width if done or time.monotonic() >= head_start else 1
        for item in items[started : done + room]:
            threading.Thread(target=_report, args=(function, item, finished), daemon=True).start()
            started += 1
        try:
            item, future = finished.get(timeout=TICK)
        except queue.Empty:
            continue
        error = future.exception()
        yield item, error if isinstance(error, ModelError) else future.result()
        done += 1
        down += isinstance(error, Unreachable)
        if isinstance(error, Unreachable) and down == done == max(width, 3):
            yield from ((item, error) for item in items[started:])
            items = items[:started]


def _report(
    function: Callable[[Item], Result], item: Item, finished: queue.SimpleQueue[tuple[Item, Future[Result]]]
) -> None:
    future: Future[Result] = Future()
    _settle(future, lambda: function(item))
    finished.put((item, future))


def _settle(future: Future[Result], work: Callable[[], Result]) -> None:
    try:
        future.set_result(work())
    except BaseException as error:
        future.set_exception(error)
