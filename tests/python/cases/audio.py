import json

import numpy as np

from feedline import fn, types
from sounds import saved, sound


def length(rng):
    return rng.integers(300, 3000)


SAMPLES = {
    "wave": lambda rng: sound(length(rng), seed=rng),
    "stereo": lambda rng: (sound(rng.choice([0, 1, 500]), 2, rng) * 30000).astype(np.int16),
    "bins": lambda rng: rng.random((33, rng.choice([0, 5, 70])), np.float32),
    "planes": lambda rng: rng.random((2, rng.integers(20, 50), 17), np.float32),
    "clip_file": lambda rng: np.frombuffer(
        saved(sound(length(rng), 2, rng), rng.choice(["WAV", "FLAC", "OGG", "MP3"])), np.uint8
    ),
}
LAYOUTS = {"bins": "ft", "planes": "ctf"}
ON_CPU = {"clip_file"}


def nemo_asr(folder):
    (folder / "all.wav").write_bytes(saved(sound(8000)))
    lines = [{"audio_filepath": "all.wav", "offset": i / 20, "text": "a" * i} for i in range(7)]
    (folder / "train.json").write_text("\n".join(map(json.dumps, lines)))
    return fn.readers.nemo_asr(manifest_filepaths="train.json", random_shuffle=True, read_idxs=True)


CASES = {
    "audio_resample": [
        lambda wave, unit: fn.audio_resample(wave, scale=unit + 0.3, antialias=True),
        lambda stereo: fn.audio_resample(stereo, in_rate=3, out_rate=7, dtype=types.INT32),
    ],
    "decoders.audio": [
        lambda clip_file, unit: fn.decoders.audio(clip_file, sample_rate=unit * 20000),
    ],
    "mel_filter_bank": [
        lambda bins: fn.mel_filter_bank(bins, nfilter=40),
        lambda planes: fn.mel_filter_bank(planes, nfilter=5),
    ],
    "mfcc": [
        lambda bins: fn.mfcc(bins, lifter=22),
        lambda planes: fn.mfcc(planes, axis=1, n_mfcc=5),
    ],
    "nonsilent_region": [
        lambda wave: fn.nonsilent_region(wave, cutoff_db=-2, window_length=4, reset_interval=8),
        lambda stereo: fn.nonsilent_region(stereo[:, 0], cutoff_db=-3, window_length=64),
    ],
    "power_spectrum": [
        lambda wave: fn.power_spectrum(wave, power=1),
        lambda planes: fn.power_spectrum(planes, axis=1),
        lambda bins: fn.power_spectrum(bins, nfft=64),
    ],
    "preemphasis_filter": [
        lambda wave, unit: fn.preemphasis_filter(wave, preemph_coeff=unit),
        lambda stereo: fn.preemphasis_filter(stereo, border="reflect", dtype=types.INT16),
    ],
    "readers.nemo_asr": [nemo_asr],
    "spec_augment": [
        lambda bins: fn.spec_augment(bins, freq_width=5, time_ratio=0.2, time_warp=9),
        lambda planes, unit: fn.spec_augment(
            planes, freq_width=3, time_width=4, time_warp=3, length=18, fill_value=unit
        ),
    ],
    "spectrogram": [
        lambda wave: fn.spectrogram(wave, window_length=400, window_step=160),
        lambda wave: fn.spectrogram(wave, nfft=512, window_length=321, power=1, layout="tf"),
    ],
    "to_decibels": [
        lambda bins: fn.to_decibels(bins),
        lambda rows: fn.to_decibels(rows, reference=3, cutoff_db=-900),
    ],
}
