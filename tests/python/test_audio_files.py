"""`decoders.audio` against soundfile, on good and bad files."""

import re
import struct

import numpy as np
import pytest

from feedline import DataError, fn, types
from sounds import flac, loaded, saved, sound
from support import apply, assert_same, pipeline, samples, source

INTEGERS = [
    *(("WAV", s) for s in ("PCM_U8", "PCM_16", "PCM_24", "PCM_32", "ULAW", "ALAW")),
    *(("WAV", s) for s in ("IMA_ADPCM", "MS_ADPCM")),
    *(("FLAC", s) for s in ("PCM_S8", "PCM_16", "PCM_24")),
    *((kind, "PCM_16") for kind in ("WAVEX", "RF64", "W64", "AIFF", "AU", "CAF", "NIST")),
]
FLOATS = [("WAV", "FLOAT"), ("WAV", "DOUBLE"), ("OGG", "VORBIS"), ("OGG", "OPUS"), ("MP3", None)]
ID3 = b"ID3\3\0\0\0\0\1\0" + bytes(128)
TAG = b"TAG" + b"title".ljust(125)


def decode(files, **options):
    batch = [np.frombuffer(file, np.uint8) for file in files]
    return apply(lambda x: fn.decoders.audio(x, **options)[0], batch)


def survivors(files):
    """What the files that are not refused decode to."""
    batch = [np.frombuffer(file, np.uint8) for file in files]
    return apply(lambda x: fn.decoders.audio(x)[0], batch, on_error="skip", max_failure_share=1)


@pytest.mark.parametrize(("kind", "subtype"), INTEGERS)
def test_integer_formats_are_exact(kind, subtype):
    files = [saved(sound(n, channels), kind, subtype) for n, channels in [(9000, 1), (5001, 2)]]
    for dtype, name in [(types.FLOAT, "float32"), (types.INT16, "int16"), (types.INT32, "int32")]:
        assert_same(decode(files, dtype=dtype), [loaded(file, name) for file in files])


@pytest.mark.parametrize(("kind", "subtype"), FLOATS)
def test_floating_formats_are_scaled_and_clipped(kind, subtype):
    file = saved(sound(9000, 2) * 1.6, kind, subtype)
    (floats,), (shorts,) = decode([file]), decode([file], dtype=types.INT16)
    np.testing.assert_allclose(floats, loaded(file), 0, 1e-4, strict=True)
    np.testing.assert_allclose(shorts, (floats.astype(float) * 32767).clip(-32768, 32767), 0, 0.5)
    assert shorts.max() == 32767


@pytest.mark.parametrize("level", [0, 0.5, 1])
@pytest.mark.parametrize("subtype", ["PCM_16", "PCM_24"])
def test_every_kind_of_flac_frame(level, subtype):
    rng = np.random.default_rng(0)
    tone, hiss = sound(9000), rng.normal(0, 0.01, 9000)
    clicks = np.where(rng.random(9000) < 0.002, 0.9, hiss / 300)
    pairs = [(tone, tone + hiss), (tone + hiss, tone), (tone + hiss, tone - hiss), (tone, tone)]
    sounds = [np.stack(pair, 1) for pair in pairs] + [sound(5000, 8), sound(1), sound(17), clicks]
    sounds += [np.full(300000, 0.25), rng.uniform(-1, 1, 5000), np.round(tone * 64) / 64]
    files = [
        saved(s, "FLAC", subtype, 11025 + len(s), compression_level=level)
        for s in sounds
        if len(s) < 9999
    ]
    files += [saved(sounds[-3], "FLAC", subtype, 12000, compression_level=level)]
    assert_same(decode(files), [loaded(file) for file in files])


@pytest.mark.parametrize(
    ("depth", "channels", "order", "rice"),
    [(4, 1, 1, 0), (12, 3, 13, None), (16, 2, 32, 7), (20, 2, 12, None), (32, 2, 5, 30)],
)
def test_rare_kinds_of_flac(depth, channels, order, rice):
    integers = (sound(700, channels).astype(float) * 2 ** (depth - 1)).astype(np.int32)
    file = flac(integers, depth, order=order, rice=rice)
    assert_same(decode([file], dtype=types.INT32), [integers << 32 - depth])


def test_downmixing_resampling_and_rates():
    files = [saved(sound(3000, 3), rate=44100), saved(sound(3000), "FLAC", rate=8000)]

    def graph():
        data = source([np.frombuffer(file, np.uint8) for file in files])
        mono, rates = fn.decoders.audio(data, downmix=True)
        options = {"quality": 20, "antialias": True, "dtype": types.INT16}
        at_once, new_rates = fn.decoders.audio(data, downmix=True, sample_rate=16000, **options)
        later = fn.audio_resample(mono, in_rate=rates, out_rate=16000, **options)
        return mono, rates, at_once, later, new_rates

    mono, rates, at_once, later, new_rates = map(samples, pipeline(graph, 2).run())
    np.testing.assert_allclose(mono, [loaded(file).mean(1) for file in files], 0, 1e-7)
    assert_same(rates + new_rates, list(np.float32([44100, 8000, 16000, 16000])))
    assert_same(at_once, later)


def test_files_written_to_a_pipe_or_tagged_read_like_plain_ones():
    wav, lossless, mp3 = (saved(sound(9000), kind) for kind in ("WAV", "FLAC", "MP3"))
    unsized_flac = lossless[:22] + bytes(4) + lossless[26:]
    mp3_in_wav = wav[:20] + b"\x55\0" + wav[22:40] + struct.pack("<I", len(mp3)) + mp3
    for plain, variants in [
        (
            wav,
            [wav[:40] + b"\xff" * 4 + wav[44:], wav[:40] + b"\0\xf0\xff\x7f" + wav[44:], ID3 + wav],
        ),
        (lossless, [ID3 + lossless + TAG, unsized_flac, unsized_flac + TAG]),
        (mp3, [ID3 + bytes(9) + mp3 + TAG, mp3 + bytes(999), mp3 + b"APETAGEX" * 9, mp3_in_wav]),
    ]:
        assert_same(decode(variants), decode([plain]) * len(variants))
    assert decode([saved(sound(0))])[0].shape == (0, 1)


def test_an_mp3_is_as_long_as_its_frames(capfd):
    # Without its summary, a loud start makes a guess from the first frame's bit rate far too short.
    noise = np.random.default_rng(0).uniform(-0.9, 0.9, 3000)
    file = saved(np.pad(noise, (0, 60000)), "MP3", bitrate_mode="VARIABLE", compression_level=0)
    bare = file[file.index(file[:2], file.index(b"LAME")) :]
    whole, plain = decode([file, bare])
    delay = 1105
    assert len(whole) == 63000
    np.testing.assert_allclose(plain[delay : delay + 63000], whole, 0, 1e-6)
    assert len(decode([file + ID3 + file])[0]) >= 2 * 63000
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(("kind", "subtype"), [INTEGERS[1], *INTEGERS[-9:], *FLOATS[2:]])
def test_truncated_files_are_refused(kind, subtype, capfd):
    file = saved(sound(20000), kind, subtype)
    ends = [*range(130), *range(130, len(file), 97), len(file) - 1]
    ends += [frame.start() for frame in re.finditer(b"OggS|\xff\xf8\xc5|\xff\xf3", file)]
    assert len(survivors([file[:end] for end in ends] + [file])) == 1
    with pytest.raises(DataError, match="truncated"):
        decode([file[: len(file) * 9 // 10]])
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(("kind", "subtype"), [("FLAC", None), ("OGG", "VORBIS"), ("OGG", "OPUS")])
def test_checksums_catch_damage(kind, subtype):
    file, rng = saved(sound(20000, 2), kind, subtype), np.random.default_rng(0)
    places = rng.integers(200, len(file), 150)
    flipped = [file[:i] + bytes([file[i] ^ 1 << i % 8]) + file[i + 1 :] for i in places.tolist()]
    assert survivors(flipped + [file[:i] + file[i + 50 :] for i in places]) == []


@pytest.mark.parametrize(("kind", "subtype"), [*INTEGERS[6:], *FLOATS])
def test_damaged_headers_neither_crash_nor_print(kind, subtype, capfd):
    file, rng = saved(sound(3000, 2), kind, subtype), np.random.default_rng(0)
    copies = np.tile(np.frombuffer(file, np.uint8), (200, 1))
    for copy in copies:
        copy[rng.integers(0, rng.choice([64, len(copy)]), 3)] = rng.choice([0, 255, 77], 3)
    assert len(survivors(copies)) < 200
    assert capfd.readouterr() == ("", "")


def test_nothing_is_lost_in_silence():
    wav, lossless, ogg, mp3 = (saved(sound(20000), kind) for kind in ("WAV", "FLAC", "OGG", "MP3"))
    second, third = (lossless.index(b"\xff\xf8\xc5\x08" + bytes([n])) for n in (1, 2))
    for file, message in [
        (wav[:40] + bytes(4) + wav[44:], "count of 0"),
        (lossless[:second] + lossless[third:], "FLAC frame 1 .* got frame 2"),
        (lossless[:22] + struct.pack(">I", 4096) + lossless[26:], "with more"),
        (lossless[:22] + b"\xff" * 4 + lossless[26:], "at most"),
        (ogg + ogg, "one Ogg stream"),
        (mp3[:2000] + bytes(900) + mp3[2900:], "MP3 frame at byte"),
        (b"<html>404</html>", "expected WAV, FLAC"),
    ]:
        with pytest.raises(DataError, match=message):
            decode([file])
