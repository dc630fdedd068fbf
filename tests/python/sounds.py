"""Generated sounds and their files, for the tests."""

import io

import numpy as np
import pytest


def sound(frames, channels=None, seed=0):
    """Tones that swell and fade, over a little noise, within -1 to 1."""
    rng = np.random.default_rng(seed)
    time = np.arange(frames)[:, None]
    pitches = rng.uniform(0.02, 0.4, (2, channels or 1))
    tones = 0.5 * np.sin(time * pitches[0]) * np.sin(time / 700) + 0.2 * np.sin(time * pitches[1])
    samples = (tones + rng.normal(0, 0.01, tones.shape)).astype(np.float32)
    return samples if channels else samples[:, 0]


def saved(samples, kind="WAV", subtype=None, rate=16000, **options):
    """The bytes of a sound file."""
    soundfile = pytest.importorskip("soundfile")
    soundfile.write(buffer := io.BytesIO(), samples, rate, subtype, format=kind, **options)
    return buffer.getvalue()


def loaded(data, dtype="float32", **options):
    """What soundfile decodes a file to, as (time, channels)."""
    soundfile = pytest.importorskip("soundfile")
    return soundfile.read(io.BytesIO(data), dtype=dtype, always_2d=True, **options)[0]
