"""Makes slow pictures in a worker, the most urgent first, and keeps those used lately."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from queue import SimpleQueue

import pygame

from defilade.ui.pacing.paint_process import PaintProcess

Job = Callable[[], pygame.Surface]
AHEAD = 4  # the delay of a picture that is not on screen yet
ROOM = 80_000_000  # pixels kept


class ImageCache:
    """Each frame asks again for what it lacks, so work that has scrolled out of sight is never started."""

    def __init__(self) -> None:
        self._kept: OrderedDict[Hashable, pygame.Surface] = OrderedDict()
        self._pixels = 0
        self._wanted: dict[Hashable, tuple[float, Job]] = {}
        self._queue: list[tuple[Hashable, Job]] = []  # the most urgent last
        self._begun: set[Hashable] = set()
        self._made: SimpleQueue[tuple[Hashable, pygame.Surface | Exception]] = SimpleQueue()
        self._change = threading.Condition()
        self._open = True
        self.paint_process = PaintProcess()  # for the jobs to hand their work to
        self.urgent = 0  # pictures that the last frame went without, as against those asked for ahead of need
        self._worker = threading.Thread(target=self._work, name="image cache", daemon=True)
        self._worker.start()

    def get(self, key: Hashable, job: Job, delay: float = 0) -> pygame.Surface | None:
        """The picture, or None while it is being made. The smaller its `delay`, the sooner that is."""
        picture = self._kept.get(key)
        if picture is None:
            self._wanted[key] = (min(delay, self._wanted.get(key, (delay,))[0]), job)
        else:
            self._kept.move_to_end(key)
        return picture

    def end_frame(self) -> None:
        """End a frame: take in what is finished, and hand over what is still wanted."""
        with self._change:
            self.urgent = sum(delay < AHEAD for delay, _ in self._wanted.values())
            while not self._made.empty():
                key, picture = self._made.get()
                if isinstance(picture, Exception):
                    raise picture
                self._begun.discard(key)
                self._wanted.pop(key, None)
                self._kept[key] = picture
                self._pixels += picture.width * picture.height
            ranked = sorted(self._wanted.items(), key=lambda item: -item[1][0])
            self._queue = [(key, job) for key, (_, job) in ranked if key not in self._begun]
            self._wanted = {}
            self._change.notify()
        while self._pixels > ROOM:
            _, oldest = self._kept.popitem(last=False)
            self._pixels -= oldest.width * oldest.height

    def close(self) -> None:
        with self._change:
            self._open = False
            self._change.notify()
        self._worker.join(2)
        self.paint_process.stop()

    def _work(self) -> None:
        while True:
            with self._change:
                self._change.wait_for(lambda: self._queue or not self._open)
                if not self._open:
                    return
                key, job = self._queue.pop()
                self._begun.add(key)
            try:
                self._made.put((key, job()))
            except Exception as error:  # raised again in the window's thread
                self._made.put((key, error))
