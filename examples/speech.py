#!/usr/bin/env python3
"""Loads speech for training a recognizer: padded log-mel features and texts, with their lengths.

The manifest has a line for each clip: {"audio_filepath": "1.flac", "duration": 3.2, "text": "hi"}.
"""

import argparse
import time
from pathlib import Path
from typing import Any

import feedline
from feedline import audio, fn, types

RATE = audio.WHISPER_RATE


@feedline.pipeline_def(on_error="skip")
def training_input(manifest: Path, batch_seconds: int) -> Any:
    # A batch holds clips of like length, as many as fit the budget.
    sound, text = fn.readers.nemo_asr(
        manifest_filepaths=manifest,
        sample_rate=RATE,
        antialias=True,
        read_sample_rate=False,
        random_shuffle=True,
        batch_budget=batch_seconds * RATE,
    )
    sound = sound.gpu() if feedline.gpu_count() else sound
    sound = fn.audio_resample(sound, scale=fn.random.choice([0.9, 1.0, 1.1]), antialias=True)
    features, frames = audio.whisper_log_mel(sound, seconds=None)
    features = fn.spec_augment(features, time_masks=5, time_ratio=0.05)
    tokens = fn.cast(fn.reshape(text, layout="t"), dtype=types.INT64)
    return fn.pad(features), frames, fn.pad(tokens), tokens.shape()[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("manifest", type=Path)
    parser.add_argument("--batch-seconds", type=int, default=300, help="the sound in a batch")
    parser.add_argument("--framework", default="torch", choices=["torch", "numpy", "jax"])
    args = parser.parse_args()

    pipe = training_input(args.manifest, args.batch_seconds, batch_size=256)
    clips = used = padded = letters = 0
    start = time.perf_counter()
    for features, frames, tokens, counts in feedline.Loader(pipe, framework=args.framework):
        if len(features) == 0:
            continue
        if clips == 0:
            print("shapes:", tuple(features.shape), tuple(tokens.shape))
        clips += len(features)
        used += int(frames.sum())
        padded += len(features) * features.shape[2]
        letters += int(counts.sum())
    speed = used / 100 / (time.perf_counter() - start)
    print(f"{clips} clips, {letters} bytes of text, {used} of {padded} frames hold sound")
    print(f"{speed:,.0f} seconds of sound a second")


if __name__ == "__main__":
    main()
