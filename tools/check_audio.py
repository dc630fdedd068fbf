#!/usr/bin/env python3
"""Decodes every sound file under a folder with feedline and with soundfile, and compares.

Where librosa is installed, it also compares the features of each file with librosa's.
"""

from __future__ import annotations

import importlib.util
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import soundfile

import feedline
from feedline import audio, fn, types

LOSSY = {".mp3", ".ogg", ".opus"}
# Of the largest magnitude. Builds of the lossy decoders round differently.
LOSSY_BOUND = 2e-4
FEATURE_BOUND = 1e-4

Comparison = tuple[str, Any, Any, float]


def run(path: Path, outputs: Any) -> list[Any]:
    def graph() -> Any:
        return tuple(outputs(fn.readers.file(files=[path])[0]))

    pipe = feedline.pipeline_def(graph, batch_size=1, num_threads=1)()
    return [np.array(batch[0]) for batch in pipe.run()]


def samples(path: Path) -> Iterator[Comparison]:
    expected, expected_rate = soundfile.read(path, dtype="float32", always_2d=True)
    got, rate = run(path, fn.decoders.audio)
    yield "rate", rate, np.array(expected_rate), 0
    yield "float32", got, expected, LOSSY_BOUND if path.suffix in LOSSY else 0
    if soundfile.info(path).subtype.startswith("PCM"):
        got, _ = run(path, lambda file: fn.decoders.audio(file, dtype=types.INT16))
        yield "int16", got, soundfile.read(path, dtype="int16", always_2d=True)[0], 0


def features(path: Path) -> Iterator[Comparison]:
    import librosa

    rate = soundfile.info(path).samplerate

    def outputs(file: Any) -> Any:
        sound, _ = fn.decoders.audio(file, downmix=True)
        window = audio.hann_window(400)
        powers = fn.spectrogram(sound, window_length=400, window_step=160, window_fn=window)
        mels = fn.mel_filter_bank(powers, nfilter=40, sample_rate=rate)
        levels = fn.to_decibels(mels, cutoff_db=-60)
        cepstra = fn.mfcc(levels, n_mfcc=13, normalize=True, lifter=22)
        return sound, powers, mels, levels, cepstra, audio.whisper_log_mel(sound, seconds=2)[0]

    def mel_powers(sound: Any, rate: int, count: int) -> Any:
        options: dict[str, Any] = {"n_fft": 400, "hop_length": 160, "pad_mode": "reflect"}
        return librosa.feature.melspectrogram(y=sound, sr=rate, n_mels=count, **options)

    sound, *got = run(path, outputs)
    powers = np.abs(librosa.stft(sound, n_fft=400, hop_length=160, pad_mode="reflect")) ** 2
    mels = mel_powers(sound, rate, 40)
    levels = librosa.power_to_db(mels, ref=np.max, amin=1e-30, top_db=60)
    cepstra = librosa.feature.mfcc(S=levels, n_mfcc=13, lifter=22)
    clip = librosa.util.fix_length(sound, size=2 * audio.WHISPER_RATE)
    whisper = librosa.power_to_db(mel_powers(clip, audio.WHISPER_RATE, 80)[:, :-1]) / 40 + 1
    names = ["spectrogram", "mels", "decibels", "MFCC", "Whisper"]
    for name, ours, theirs in zip(
        names, got, [powers, mels, levels, cepstra, whisper], strict=True
    ):
        yield name, ours, theirs, FEATURE_BOUND


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit("usage: check_audio.py FOLDER")
    paths = [
        p for p in sorted(Path(sys.argv[1]).rglob("*")) if p.suffix in {*LOSSY, ".wav", ".flac"}
    ]
    checks = [samples, features] if importlib.util.find_spec("librosa") else [samples]
    worst: dict[str, float] = {}
    failures = 0
    for path in paths:
        for name, got, expected, bound in (each for check in checks for each in check(path)):
            error = np.inf
            if got.shape == expected.shape:
                largest = np.abs(expected.astype(float)).max(initial=1e-30)
                error = np.abs(got.astype(float) - expected).max(initial=0) / largest
            worst[name] = max(worst.get(name, 0), error)
            if not error <= bound:
                failures += 1
                print(
                    f"{path}: {name} of shapes {got.shape} and {expected.shape} differ by {error}"
                )
    print("largest differences:", ", ".join(f"{name} {x:.1e}" for name, x in worst.items()))
    if features not in checks:
        print("features were not compared, since librosa is not installed")
    print(f"{len(paths)} sound files, {failures} failures")
    sys.exit(failures > 0 or not paths)


if __name__ == "__main__":
    main()
