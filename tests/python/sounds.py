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


def bits(value, width):
    return format(int(value) % (1 << width), f"0{width}b") if width else ""


def packed(text, crc_width=0, polynomial=0):
    """The bits as whole bytes, and then their checksum."""
    text += "0" * (-len(text) % 8)
    crc = 0
    for bit in text if crc_width else "":
        crc = crc << 1 ^ (polynomial if crc >> crc_width - 1 != int(bit) else 0)
        crc %= 1 << crc_width
    return text + bits(crc, crc_width)


def flac_subframe(values, depth, order, rice):
    weights, shift = [(-1) ** k * (9 - k % 7) for k in range(order)], 6
    residuals = [
        value - (sum(w * values[i - 1 - k] for k, w in enumerate(weights)) >> shift)
        for i, value in enumerate(values)
    ][order:]
    text = bits(31 + order, 7) + "0" + "".join(bits(value, depth) for value in values[:order])
    text += bits(4, 4) + bits(shift, 5) + "".join(bits(w, 5) for w in weights) + "01" + "0000"
    if rice is None:
        width = max(map(abs, residuals)).bit_length() + 1
        return text + bits(31, 5) + bits(width, 5) + "".join(bits(r, width) for r in residuals)
    codes = [2 * r if r >= 0 else -2 * r - 1 for r in residuals]
    return text + bits(rice, 5) + "".join("0" * (c >> rice) + "1" + bits(c, rice) for c in codes)


def flac(samples, depth=16, rate=16000, order=1, rice=None):
    """FLAC with the features that usual encoders avoid, from integers as (time, channels).

    Its frames vary in size, a stereo pair is stored as mid and side, and without a `rice` parameter
    the residuals have a fixed width.
    """
    frames, channels = samples.shape
    text = bits(0x80000022, 32) + bits(16, 16) + bits(65535, 16) + bits(0, 48) + bits(rate, 20)
    text += bits(channels - 1, 3) + bits(depth - 1, 5) + bits(frames, 36) + bits(0, 128)
    for start, end in [(0, frames // 3), (frames // 3, frames)]:
        columns = [(column, depth) for column in samples[start:end].T.astype(np.int64)]
        if channels == 2:
            (left, _), (right, _) = columns
            columns = [((left + right) >> 1, depth), (left - right, depth + 1)]
        head = bits(0xFFF970, 24) + bits(10 if channels == 2 else channels - 1, 4) + "0000"
        head += "".join(bits(byte, 8) for byte in chr(start).encode()) + bits(end - start - 1, 16)
        body = "".join(flac_subframe(c.tolist(), width, order, rice) for c, width in columns)
        text += packed(packed(head, 8, 7) + body, 16, 0x8005)
    return b"fLaC" + int(text, 2).to_bytes(len(text) // 8, "big")
