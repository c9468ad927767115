"""The pixels of a window. On a high-density screen there are more of them than the points that SDL measures in."""

import pygame

from defilade.paint.pixels import OPAQUE


class Screen:
    def __init__(self, frame: pygame.Window) -> None:
        self._frame = frame
        self._opaque: pygame.Surface | None = None
        self.density = 1.0  # pixels a point, in the last frame

    def surface(self) -> pygame.Surface:
        """To draw a frame on. It has no alpha, though the window's own has on macOS, since all drawing is quicker."""
        own = self._frame.get_surface()
        self.density = own.width / max(1, self._frame.size[0]) or 1.0
        if (own.get_bitsize(), own.get_masks()) == (32, OPAQUE):
            self._opaque = None
            return own
        if self._opaque is None or self._opaque.size != own.size:
            self._opaque = pygame.Surface(own.size, 0, 32, OPAQUE)
        return self._opaque

    def show(self) -> None:
        if self._opaque is not None:
            self._frame.get_surface().blit(self._opaque)
        self._frame.flip()

    def in_pixels(self, event: pygame.Event) -> pygame.Event:
        if self.density == 1 or event.type not in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            return event
        scaled = {"pos": tuple(round(part * self.density) for part in event.pos)}
        if event.type == pygame.MOUSEMOTION:
            scaled["rel"] = tuple(part * self.density for part in event.rel)
        return pygame.Event(event.type, event.dict | scaled)
