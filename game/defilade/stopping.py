"""Being asked to stop, by Ctrl-C, `kill`, a closed terminal or a shutdown, in time to keep what would be lost."""

import ctypes
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

SIGNALS = tuple(getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name))
_CONSOLE_ENDS = (2, 5, 6)  # Windows' CTRL_CLOSE_EVENT, CTRL_LOGOFF_EVENT and CTRL_SHUTDOWN_EVENT


class Stop:
    def __init__(self) -> None:
        self.number = 0  # of the first signal, once one has come
        self._interrupts = False

    @property
    def exit_code(self) -> int:
        """As a shell reports a signal."""
        return 128 + self.number if self.number else 0

    @contextmanager
    def interrupting(self) -> Iterator[None]:
        """For work that waits, and so cannot look at `number`: the first signal raises KeyboardInterrupt."""
        self._interrupts = True
        try:
            yield
        finally:
            self._interrupts = False

    def _note(self, number: int, _: object) -> None:
        """A logout sends several signals, so only a second Ctrl-C cuts the saving short."""
        earlier, self.number = self.number, self.number or number
        if (self._interrupts and not earlier) or earlier == number == signal.SIGINT:
            raise KeyboardInterrupt


@contextmanager
def deferred() -> Iterator[Stop]:
    """Meanwhile a signal is only noted. One that was ignored, as under `nohup`, stays ignored."""
    stop = Stop()
    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():  # no other may set a handler
            for number in SIGNALS:
                if (before := signal.getsignal(number)) not in (signal.SIG_IGN, None):
                    stack.callback(signal.signal, number, before)
                    signal.signal(number, stop._note)
            stack.enter_context(_console_held())
        yield stop


def _console_event(event: int, finished: threading.Event) -> bool:
    """Windows calls this in a thread of its own, and ends the process when it returns, or after five seconds."""
    if event not in _CONSOLE_ENDS:
        return False
    signal.raise_signal(signal.SIGTERM)
    finished.wait()
    return True


@contextmanager
def _console_held() -> Iterator[None]:
    if sys.platform == "win32":
        finished, set_handler = threading.Event(), ctypes.windll.kernel32.SetConsoleCtrlHandler
        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(lambda event: _console_event(event, finished))
        set_handler(handler, True)
        try:
            yield
        finally:
            finished.set()
            set_handler(handler, False)
    else:
        yield
