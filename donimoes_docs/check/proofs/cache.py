"""`--cache`: what searches have found, kept in a folder from one run to the next.

Each problem has a file, named for its board and for the code that searched it. The file is a
checksum of its name and its result, and then the result as JSON.
"""

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, replace
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from secrets import token_hex

from donimoes_docs.book.text.source import Source
from donimoes_docs.check.proofs.fingerprints import PROOF, PluginFiles, our_fingerprint
from donimoes_docs.check.proofs.searching import Job, SearchResult
from donimoes_docs.diagram.text.parsing import parse_diagram
from donimoes_docs.engine.puzzle.puzzle import has_moves, is_layout
from donimoes_docs.engine.puzzle.replay import replay
from donimoes_docs.engine.puzzle.tile_tray import verify_answer
from donimoes_docs.plugins.crashes import PluginError

_MOST_FILE_BYTES = 1_000_000


class ProofCache:
    """Serves one run, and never fails it. `troubles` say why something is not remembered."""

    def __init__(self, folder: Path, chapters: Iterable[Source] = ()) -> None:
        self._folder = folder
        self._plugin_files = PluginFiles(chapter.path for chapter in chapters)
        self._codes: dict[str, str | None] = {}
        self.troubles: set[str] = set()

    def recall(self, job: Job) -> SearchResult | None:
        """What a search with this budget or a larger one found, if the rules still accept it."""
        if not (path := self._path(job)):
            return None
        with suppress(OSError, ValueError, TypeError, PluginError):
            if path.is_file() and path.stat().st_size <= _MOST_FILE_BYTES:
                checksum, _, body = path.read_bytes().partition(b"\n")
                if checksum == _checksum(path, body):
                    result = SearchResult(**json.loads(body))
                    if result.status != "unsettled" or result.seconds >= job.seconds:
                        return _replayed(job, result)
        return None

    def keep(self, job: Job, result: SearchResult) -> None:
        path = self._path(job)
        if not path or not result.seconds:
            return
        if not job.puzzles.is_ours(job.puzzle) and self._code(job) != self._codes[job.puzzle]:
            return  # the plug-in was edited during the search
        if result.status == "unsettled" and self.recall(job):
            return  # another run has done as much meanwhile
        body = json.dumps(asdict(result)).encode()
        aside = path.with_name(token_hex(8) + PROOF)
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            aside.write_bytes(_checksum(path, body) + b"\n" + body)
            aside.replace(path)
        except OSError as error:
            self.troubles.add(f"{self._folder} cannot be written to ({error.strerror})")
            with suppress(OSError):
                aside.unlink()

    def _path(self, job: Job) -> Path | None:
        if job.puzzle not in self._codes:
            self._codes[job.puzzle] = self._code(job)
        if (code := self._codes[job.puzzle]) is None:
            return None
        key = json.dumps([code, job.puzzle, str(job.board), job.board.origin])
        return self._folder / (sha256(key.encode()).hexdigest() + PROOF)

    def _code(self, job: Job) -> str | None:
        try:
            if job.puzzles.is_ours(job.puzzle):
                return self._our_code
            return f"{self._our_code} {self._plugin_files.fingerprint(job.puzzles, job.puzzle)}"
        except OSError as error:
            self.troubles.add(f"the files of `{job.puzzle}` cannot be read: {error}")
            return None

    @cached_property
    def _our_code(self) -> str:
        return our_fingerprint()


def _checksum(path: Path, body: bytes) -> bytes:
    return sha256(path.name.encode() + body).hexdigest().encode()


def _replayed(job: Job, result: SearchResult) -> SearchResult | None:
    """None if its solution is wrong. The book's own may since have become the better one."""
    with job.puzzles.using(job.puzzle) as puzzle:
        start = puzzle.start(job.board)
        if is_layout(puzzle):
            answer = result.solution and parse_diagram(result.solution)
            return None if answer and verify_answer(puzzle, start, job.board, answer) else result
        assert has_moves(puzzle)
        if result.solution is not None:
            played = replay(puzzle, start, result.solution)
            if played.failure or played.moves != result.moves:
                return None
        if result.status != "unsettled" or job.known is None:
            return result
        moves = replay(puzzle, start, job.known).moves
    if result.moves is not None and result.moves <= moves:
        return result
    result = replace(result, solution=job.known, moves=moves)
    return replace(result, status="settled") if moves == result.lower_bound else result
