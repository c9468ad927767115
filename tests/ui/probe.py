"""Runs the real game, and after each frame writes what is on screen to a file. It takes no input but the window's."""

import json
import sys
from pathlib import Path

from defilade.content.loading import load_content
from defilade.ui import launch
from defilade.ui.app.window import Scene, Window
from defilade.ui.scenes.debrief import Debrief
from defilade.ui.viewer import Viewer


def describe(window):
    scene = window.scenes[-1]
    state = {"scene": type(scene).__name__, "buttons": {spot.name: spot.area.center for spot in window.pen.hotspots}}
    if isinstance(scene, Viewer):
        view, pixel = scene.playback.view, scene.camera.pixel
        state |= {
            "tick": view.tick,
            "still": scene.playback.paused and scene.playback.settled and not scene.camera.zooming,
            "speed": scene.playback.speed,
            "side": view.side,
            "body": view.setup.content.rules.body,
            "magazine": view.setup.content.weapons["m16"].magazine,
            "zoom": scene.camera.ppt,
            "selected": scene.selection.ids,
            "flag": pixel(*view.objectives[0].objective.centre),
            "foes": [pixel(foe.x, foe.y) for foe in view.contacts if foe.state == "spotted"],
            "men": [
                {"at": (m.x, m.y), "pixel": pixel(m.x, m.y), "order": m.order and m.order.kind, "fire": m.fire}
                | {"fired": m.fired}
                for m in view.soldiers
            ],
        }
    elif isinstance(scene, Debrief):
        state |= {"winner": scene.report.view.result.winner, "rounds": scene.report.tallies["blue"].rounds_fired}
    return state


def main(mod, output):
    frame, draft = Window.frame, output.with_suffix(".draft")

    def reporting(window, seconds):
        frame(window, seconds)
        if window.scenes:
            draft.write_text(json.dumps(describe(window)))
            draft.replace(output)

    Window.frame = reporting
    Scene.frame_rate = 15  # the machine is shared with other tests
    launch.open_title(load_content([mod]), launch.Source((mod,)))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
