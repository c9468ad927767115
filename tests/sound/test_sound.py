"""What reaches SDL's channels, on its dummy driver and a clock of the test's own."""

import io
import os
import shutil
import wave
from dataclasses import replace
from functools import cache
from itertools import combinations
from typing import get_args

import numpy as np
import pygame
import pytest

from defilade.content.checking import check
from defilade.content.loading import load_content
from defilade.rules.gear import Family
from defilade.rules.sound import Report
from defilade.sim.interface.events import Exploded, Fired, Reported, Wounded
from defilade.sim.interface.views import Thing
from defilade.ui.sound import Listener, Soundscape, Volumes, bank, reports, rotors
from defilade.ui.sound.ambience import ambience
from defilade.ui.sound.hearing import INCOMING, Hearing, news
from defilade.ui.sound.soundscape import MOST_VOICES, ROTORS
from defilade.ui.sound.waves import RATE
from field import base, dummy, field

HERE = Listener((60, 20), 80)


@cache
def quiet():
    return replace(field(blue=[dummy(60, 20)], red=[dummy(110, 20)]).view("blue"), events=())


def showing(*events, content=None):
    view = replace(quiet(), events=events)
    return replace(view, setup=replace(view.setup, content=content)) if content else view


def fired(x=60, y=20, weapon="m16", side="blue", shooter=0, end=(0, 0)):
    return Fired(0, side, shooter, weapon, (x, y), end)


def rms(samples):
    return np.sqrt(np.mean(np.square(samples, dtype=float)))


def brightness(samples):
    power = np.abs(np.fft.rfft(samples if samples.ndim == 1 else samples.sum(axis=1))) ** 2
    return power @ np.fft.rfftfreq(len(samples), 1 / RATE) / power.sum()


def loudest_note(samples):
    return np.abs(np.fft.rfft(samples.sum(axis=1))).argmax() * RATE / len(samples)


class ImageCache:
    def __init__(self):
        self.now = 0.0
        self.sound = Soundscape(lambda: self.now)

    def hear(self, view, after=10.0, speed=1):
        """The samples that one frame started, besides the ambience."""
        self.sound.update(view, [], HERE)
        self.sound.wait()
        self.now += after
        channels = [pygame.mixer.Channel(index) for index in range(1, pygame.mixer.get_num_channels())]
        for channel in channels:
            channel.stop()
        self.sound.update(view, [view], HERE, speed)
        self.sound.wait()
        started = [pygame.sndarray.array(it.get_sound()) / 32768 for it in channels if it.get_sound()]
        return started[0] if started else np.zeros((1, 2))


@pytest.fixture(scope="module")
def image_cache():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SDL_AUDIODRIVER", "dummy")
        image_cache = ImageCache()
        yield image_cache
        image_cache.sound.close()


def test_a_shot_comes_from_its_side_of_the_screen(image_cache):
    left, right = image_cache.hear(showing(fired(25))), image_cache.hear(showing(fired(95)))
    assert rms(left[:, 0]) > 2 * rms(left[:, 1]) > 0
    assert rms(right[:, 1]) > 2 * rms(right[:, 0]) > 0


def test_a_shot_is_duller_and_quieter_with_distance(image_cache):
    near, middle, far = (image_cache.hear(showing(fired(y=20 + metres))) for metres in (0, 120, 400))
    assert rms(near) > rms(middle) > rms(far) > 0
    assert brightness(near) > 1.3 * brightness(middle) > 1.3 * brightness(far)


def test_no_two_families_sound_alike():
    def octaves(family):
        samples = reports.shot(np.random.default_rng(0), family, Report(), "self-loading")
        power = np.abs(np.fft.rfft(samples, RATE * 2)) ** 2
        return 10 * np.log10(np.add.reduceat(power, 80 * 2 ** np.arange(9)))

    for one, other in combinations(map(octaves, get_args(Family)), 2):
        assert np.abs(one - other).max() > 3  # decibels


def test_the_suppressed_carbine_is_quiet(image_cache):
    loud, hushed = (
        image_cache.hear(showing(fired(weapon=it), content=base(("modern",)))) for it in ("m4", "m4suppressed")
    )
    assert 0 < rms(hushed) < rms(loud) / 3


def test_a_burst_keeps_the_weapons_rate_from_tick_to_tick():
    content = quiet().setup.content
    hearing, rate, tick = Hearing(content), content.weapons["ppsh41"].rate, content.rules.time.tick
    burst = showing(*[fired(weapon="ppsh41", shooter=3)] * int(rate))
    times = [index * tick + voice.delay for index in (0, 1) for voice in hearing.voices(burst, HERE, 1)]
    assert np.diff(times) == pytest.approx([tick / rate] * (2 * int(rate) - 1), abs=0.005)


@pytest.mark.parametrize(("side", "y", "cracks"), [("red", 21, True), ("red", 35, False), ("blue", 21, False)])
def test_only_an_enemy_round_that_passes_close_cracks(side, y, cracks):
    voices = Hearing(quiet().setup.content).voices(showing(fired(110, y, side=side, end=(10, y))), HERE, 1)
    assert (bank.NEAR_MISS in [voice.source for voice in voices]) == cracks


def test_everything_that_goes_off_is_heard_but_stakes(image_cache):
    for name, explosive in quiet().setup.content.explosives.items():
        assert image_cache.hear(showing(Exploded(0, name, (60, 20)))).any() != explosive.stakes


def test_a_ranging_round_whistles_once_just_before_it_lands():
    hearing, target = Hearing(quiet().setup.content), Thing(9, "mortars", "blue", 90, 20)
    lands = hearing.content.rules.mortars.delay
    views = [replace(quiet(), tick=tick, things=(target,)) for tick in range(lands + 9)]
    views[0] = replace(views[0], events=(Reported(0, "blue", "mortars", "", (0, 0), 0),))
    [(tick, source)] = [(view.tick, voice.source) for view in views for voice in hearing.voices(view, HERE, 1)]
    assert source == INCOMING and lands - 8 < tick < lands


def test_a_storm_of_fire_at_top_speed_never_clips(image_cache, monkeypatch):
    from defilade.ui.sound import soundscape

    counts, mix = [], soundscape.mix
    monkeypatch.setattr(soundscape, "mix", lambda voices: counts.append(len(voices)) or mix(voices))
    storm = showing(*[fired(shooter=n, weapon="m60") for n in range(200)], *[Exploded(0, "60mm", (60, 20))] * 3)
    total = np.zeros((RATE * 8, 2))
    for frame in range(96):
        samples = image_cache.hear(storm, 1 / 32, speed=8)
        total[frame * RATE // 32 :][: len(samples)] += samples
    assert 0.2 < np.abs(total).max() < 0.8
    assert max(counts) <= MOST_VOICES and len(counts) < 32


def test_volumes_scale_the_effects_and_a_pause_sinks_the_ambience(image_cache):
    def ambient(paused):
        for _ in range(20):
            image_cache.now += 0.1
            image_cache.sound.update(quiet(), [], HERE, paused=paused)
        return pygame.mixer.Channel(0).get_volume()

    full = rms(image_cache.hear(showing(fired())))
    assert ambient(False) > 2 * ambient(True) > 0
    image_cache.sound.volumes = Volumes(master=0.5, effects=0.2, ambience=0)
    assert 0 < rms(image_cache.hear(showing(fired()))) < full / 5
    assert ambient(False) == 0
    image_cache.sound.volumes = Volumes()


def test_the_ambience_is_quiet_seamless_and_follows_the_conditions():
    day, night, rain = (ambience(*it) for it in (("day", "clear"), ("night", "clear"), ("night", "rain")))
    for loop in (day, night, rain):
        assert 0.002 < rms(loop) < 0.03
        assert np.abs(loop[0] - loop[-1]).max() < 4 * rms(np.diff(loop, axis=0))
    assert rms(day - night) > rms(day) / 2 and rms(rain) > 1.3 * rms(night)


def test_a_side_is_cued_only_for_its_own_casualties(image_cache):
    hit = Wounded(0, "blue", 0, (0, 0), "chest", 9, "down", "ak47", None, "aimed")
    assert (news(showing(hit)), news(showing(hit._replace(side="red")))) == ("casualty", None)
    assert image_cache.hear(showing(hit)).any()
    assert not image_cache.hear(showing(hit), after=0.2).any()


def beep(seconds=0.3):
    raw = io.BytesIO()
    with wave.open(raw, "wb") as file:
        file.setparams((1, 2, 22050, 0, "NONE", ""))
        file.writeframes((np.sin(np.arange(22050 * seconds) * 2 * np.pi * 3000 / 22050) * 9000).astype("<i2").tobytes())
    return raw.getvalue()


def mod(folder, named="Bang.WAV", raw=None):
    (folder := folder / "loud").mkdir()
    (folder / "mod.toml").write_text('name = "loud"\nversion = "1"\nformat = 1\n')
    (folder / "guns.toml").write_text(f'[weapons.m16.sound]\npitch = 1\nfile = "{named}"\n')
    (folder / "bang.wav").write_bytes(raw or beep())
    return folder


def test_a_packed_mods_recording_is_played_until_the_mod_is_gone(image_cache, tmp_path):
    packed = shutil.make_archive(tmp_path / "loud", "zip", mod(tmp_path))
    assert check(packed).errors == check(packed).warnings == ()
    content = load_content([packed])
    assert loudest_note(image_cache.hear(showing(fired(), content=content))) == pytest.approx(3000, rel=0.05)
    (tmp_path / "loud.zip").unlink()
    assert 40 < loudest_note(image_cache.hear(showing(fired(), content=content.model_copy()))) < 2000


@pytest.mark.parametrize(
    ("named", "raw", "kind", "words"),
    [
        ("bong.wav", None, "errors", "bang.wav"),
        ("bang.wav", b"not a sound", "warnings", "no WAV or Ogg"),
        ("bang.wav", beep()[:30], "warnings", "no WAV or Ogg"),
        ("bang.wav", beep(11), "warnings", "limit of 10 s"),
        ("../beside.wav", None, "warnings", "outside the mod"),
    ],
    ids=["missing", "text", "cut short", "long", "outside"],
)
def test_check_names_a_recording_that_is_wrong(tmp_path, named, raw, kind, words):
    (tmp_path / "beside.wav").write_bytes(beep())
    [problem] = getattr(check(mod(tmp_path, named, raw)), kind)
    assert words in problem.message and problem.line == 3


def test_a_packed_mod_cannot_name_a_recording_outside_itself(tmp_path):
    (tmp_path / "beside.wav").write_bytes(beep())
    [problem] = check(shutil.make_archive(tmp_path / "loud", "zip", mod(tmp_path, "../beside.wav"))).errors
    assert "outside the mod" in problem.message


def test_with_no_device_it_is_silent_and_harmless(monkeypatch, capfd):
    def refuse(*_, **__):
        os.write(2, b"ALSA lib: cannot find card '0'")
        raise pygame.error("No such audio device")

    monkeypatch.setattr(pygame.mixer, "init", refuse)
    monkeypatch.setattr(pygame.mixer, "quit", lambda: None)
    monkeypatch.setattr(pygame.mixer, "Channel", refuse)
    sound = Soundscape()
    sound.update(quiet(), [showing(fired())], HERE)
    sound.cue("order")
    sound.stop()
    assert not sound.audible
    sound.close()
    os.write(2, b"later errors still show")
    assert capfd.readouterr().err == "later errors still show"


def helicopter(x, state="flying"):
    return Thing(7, "helicopter", "blue", x, 20, 7.3, aircraft="huey", state=state, height=24)


def test_a_rotor_is_heard_before_it_is_seen_and_grows_louder_and_brighter():
    def heard(*things):
        return rotors.levels(replace(quiet(), things=things), HERE)

    unseen, far, near = heard(helicopter(70, "heard")), heard(helicopter(170)), heard(helicopter(70))
    assert 0 < unseen.sum() < far.sum() < near.sum()
    assert unseen[1].sum() == 0 < near[0].sum() < near[1].sum()
    assert far[:, 0].sum() < far[:, 1].sum()  # it is to the right
    assert not heard(helicopter(70, "wreck")).any()
    assert heard(*[helicopter(60)] * 4).sum(axis=0).max() == pytest.approx(1)
    assert brightness(rotors.loop(near=True)) > 1.5 * brightness(rotors.loop(near=False))


def test_a_rotor_slaps_about_eleven_times_a_second():
    loudness = np.abs(rotors.loop(near=False))
    assert np.abs(np.fft.rfft(loudness - loudness.mean())).argmax() * RATE / len(loudness) == pytest.approx(10.7, 0.02)


def test_a_crash_is_heard_once():
    hearing = Hearing(quiet().setup.content)
    views = [replace(quiet(), things=(helicopter(60, state),)) for state in ("falling", "wreck", "wreck")]
    assert [len(hearing.voices(view, HERE, 1)) for view in views] == [0, 1, 0]


def test_the_rotors_play_while_a_helicopter_is_about(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    now = [0.0]
    sound = Soundscape(lambda: now[0])
    playing = []
    for things in ((helicopter(60),), ()):
        for _ in range(12):
            now[0] += 0.1
            sound.update(replace(quiet(), things=things), [], HERE)
            sound.wait()
        playing.append([pygame.mixer.Channel(number).get_busy() for number in ROTORS])
    sound.close()
    assert playing == [[True, True], [False, False]]
