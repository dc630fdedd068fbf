"""Recipes for speech, made of the operators in `fn`. They run on their input's device."""

from __future__ import annotations

import numpy as np

from . import fn, math
from ._node import DataNode
from .errors import ArgumentError

__all__ = ["WHISPER_RATE", "hann_window", "whisper_log_mel"]

WHISPER_RATE = 16000
_WINDOW, _STEP = 400, 160


def hann_window(length: int) -> list[float]:
    """The periodic Hann window of librosa and PyTorch, for `fn.spectrogram(window_fn=...)`."""
    return [float(weight) for weight in np.hanning(length + 1)[:-1]] if length > 1 else [1.0]


def whisper_log_mel(
    audio: DataNode, *, n_mels: int = 80, seconds: float | None = 30
) -> tuple[DataNode, DataNode]:
    """Whisper's features, as (`n_mels`, frames), and how many of the frames hold sound.

    `audio` is a vector of float32 at 16 kHz. It is cut, or padded with silence, to `seconds`, with
    100 frames a second; `None` keeps each clip's length. large-v3 takes `n_mels=128`. The counts
    are int64 scalars on the CPU.
    """
    if seconds is None:
        lengths = audio.shape()[0] // _STEP
    elif (size := round(seconds * WHISPER_RATE)) < _STEP:
        raise ArgumentError(f"expected `seconds` of 0.01 or more, got {seconds}")
    else:
        lengths = math.min((audio.shape()[0] + (_STEP - 1)) // _STEP, size // _STEP)
        audio = fn.slice(audio, start=[0], shape=[size], axes=[0], out_of_bounds_policy="pad")
    powers = fn.spectrogram(
        audio, window_length=_WINDOW, window_step=_STEP, window_fn=hann_window(_WINDOW)
    )
    mels = fn.mel_filter_bank(powers, nfilter=n_mels, sample_rate=WHISPER_RATE)[:, :-1]
    logs = fn.to_decibels(mels, multiplier=1, reference=1, cutoff_db=-10)
    features = (math.max(logs, fn.reductions.max(logs) - 8) + 4) / 4
    return fn.reshape(features, layout="ft"), lengths
