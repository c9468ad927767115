"""Makes docs/images/campaign.png: the plan for a stage, in a tour that the `regular` AI has played so far."""

import argparse
import os
import tempfile
import time
from pathlib import Path

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

from defilade.campaign import fighting
from defilade.campaign.starting import new_tour
from defilade.campaign.storage import CampaignFile
from defilade.content.loading import load_content
from defilade.ui.app.window import Window
from defilade.ui.campaign.plan import Plan
from defilade.ui.routing import SceneRouter
from tools.generators.screenshot import save

SIZE = (1280, 720)
CALM = 8  # frames running in which nothing is left to paint


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--stages", type=int, default=2, help="that are fought first")
    parser.add_argument("-o", "--output", type=Path, default=Path(__file__).parents[2] / "docs/images/campaign.png")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", DEFILADE_HOME=home)
        content = load_content()
        tour = new_tour(content, None, "blue", options.seed)
        for _ in range(options.stages):
            fighting.fight_stage(tour)
        tour.unread, window, calm = False, Window(SIZE), 0
        SceneRouter(window, content).enter_campaign(CampaignFile(Path(home, "picture.campaign"), tour))
        plan = window.scenes[-1]
        assert isinstance(plan, Plan)
        while calm < CALM:
            window.frame(0)
            calm = calm + 1 if plan.session.chart.ready and plan.previews.ready and not window.image_cache.urgent else 0
            time.sleep(0.05)
        save(window.pen.screen, options.output)
        window.close()
    print(f"{options.output}: {options.output.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
