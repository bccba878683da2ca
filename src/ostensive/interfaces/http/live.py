"""The WebSocket: frames in; what is in view, and events, out."""

import asyncio
import json
import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from itertools import groupby
from typing import Annotated

from fastapi import APIRouter, Query, WebSocket, WebSocketDisconnect, status
from fastapi.concurrency import run_in_threadpool

from ostensive import limits
from ostensive.agent.results import Kind
from ostensive.agent.watching.events import Event, Sighting
from ostensive.agent.watching.watcher import Watcher
from ostensive.errors import InputError, OstensiveError
from ostensive.interfaces.http.inputs import TheAgent
from ostensive.interfaces.http.problems import Problem
from ostensive.media.playback import single_frame
from ostensive.media.sources import Upload

# Frames that wait while the watcher is busy. Older ones are dropped, so a fast sender is never held up.
BACKLOG = 16

router = APIRouter()


@dataclass
class Update:
    size: tuple[int, int] | None = None
    """Of the frame that was looked at."""
    sightings: list[Sighting] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)


@dataclass(frozen=True)
class _Message:
    command: str | None
    picture: bytes
    time: float


@router.websocket("/live")
async def live(
    socket: WebSocket, agent: TheAgent, kind: Annotated[list[Kind] | None, Query()] = None, keep: bool = True
) -> None:
    await socket.accept()
    streams: asyncio.Semaphore = socket.app.state.streams
    if streams.locked():
        return await socket.close(
            status.WS_1013_TRY_AGAIN_LATER, f"at most {limits.LIVE_STREAMS} live streams"
        )
    async with streams:
        watcher = await run_in_threadpool(agent.watcher, kinds=kind, keep=keep)
        try:
            await _converse(socket, watcher)
        finally:
            with suppress(OstensiveError):
                await run_in_threadpool(watcher.finish)


async def _converse(socket: WebSocket, watcher: Watcher) -> None:
    waiting: deque[_Message] = deque(maxlen=BACKLOG)
    arrived = asyncio.Event()

    async def receive() -> None:
        start = None
        while (message := await socket.receive())["type"] == "websocket.receive":
            start = start or time.monotonic()
            waiting.append(
                _Message(message.get("text"), message.get("bytes") or b"", time.monotonic() - start)
            )
            arrived.set()

    receiving = asyncio.create_task(receive())
    receiving.add_done_callback(lambda _: arrived.set())
    try:
        while await arrived.wait() and not receiving.done():
            arrived.clear()
            messages = [waiting.popleft() for _ in range(len(waiting))]
            answers = await run_in_threadpool(_answer, watcher, messages)
            for answer in answers if not receiving.done() else ():
                await socket.send_text(json.dumps(asdict(answer)))
    except WebSocketDisconnect:
        pass
    finally:
        receiving.cancel()


def _answer(watcher: Watcher, messages: Sequence[_Message]) -> list[Update | Problem]:
    """One answer for each command, and one for each run of frames."""
    answers: list[Update | Problem] = []
    for command, run in groupby(messages, lambda message: message.command):
        try:
            answers.append(_look(watcher, list(run)) if command is None else _obey(watcher, command))
        except OstensiveError as error:
            answers.append(Problem(str(error)))
    return answers


def _look(watcher: Watcher, messages: Sequence[_Message]) -> Update:
    *skipped, newest = (single_frame(Upload("the frame", each.picture)).at(each.time) for each in messages)
    events = watcher.push(newest, skipped=skipped)
    return Update(newest.size, watcher.sightings, events)


def _obey(watcher: Watcher, command: str) -> Update:
    if command != "finish":
        raise InputError('send each frame as a binary message; the only text message is "finish"')
    return Update(events=watcher.finish())
