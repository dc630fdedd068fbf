"""The operators on signals and spectrograms, against NumPy and SciPy."""

import numpy as np
import pytest
import scipy.fft
from numpy.lib.stride_tricks import sliding_window_view

from feedline import ArgumentError, audio, fn, types
from sounds import sound
from support import apply, assert_same, pipeline, samples, source


def assert_near(got, expected, bound=2e-6):
    assert len(got) == len(expected)
    for a, b in zip(got, expected, strict=True):
        assert a.shape == b.shape
        np.testing.assert_allclose(a, b, 0, bound * np.abs(b).max(initial=0))


def stft(signal, window, step, nfft, padding):
    size = len(window)
    if padding:
        signal = np.pad(signal, (size // 2, size - size // 2), padding)
    return np.abs(
        np.fft.rfft(sliding_window_view(signal.astype(float), size)[::step] * window, nfft)
    )


def mel_matrix(bins, filters, rate, low, high, htk=False, normalize=True):
    if htk:
        edges = np.geomspace(700 + low, 700 + high, filters + 2) - 700
    else:
        growth = np.log(6.4) / 27
        ends = [f * 0.015 if f < 1000 else 15 + np.log(f / 1000) / growth for f in (low, high)]
        mels = np.linspace(*ends, filters + 2)
        edges = np.where(mels < 15, mels / 0.015, 1000 * np.exp((mels - 15) * growth))
    hertz = np.linspace(0, rate / 2, bins)
    rows = np.array(
        [np.interp(hertz, corners, [0, 1, 0]) for corners in sliding_window_view(edges, 3)]
    )
    return rows * (2 / (edges[2:] - edges[:-2]))[:, None] if normalize else rows


@pytest.mark.parametrize(
    ("nfft", "size", "step"),
    [(1, 1, 7), (2, 2, 3), (7, 5, 3), (400, 400, 160), (512, 321, 100), (441, 441, 600),
     (1018, 1000, 333), (2048, 2048, 512), (2053, 100, 900), (8192, 3000, 700), (20000, 50, 2000)],
)  # fmt: skip
@pytest.mark.parametrize(
    ("padding", "layout", "power"), [("reflect", "ft", 2), ("constant", "tf", 1), (None, "ft", 1)]
)
def test_spectrogram(device, nfft, size, step, padding, layout, power):
    lengths = [size, size + 1, 4000, 5 * step + size] + ([1, 2, size // 3 + 1] if padding else [])
    signals = [sound(length, seed=length) for length in lengths]
    options = {"center_windows": bool(padding), "reflect_padding": padding == "reflect"}
    options |= {"nfft": nfft, "window_length": size, "window_step": step, "power": power}
    got = apply(lambda x: fn.spectrogram(x, layout=layout, **options), signals, device)
    window = np.sin(np.pi * (np.arange(size) + 0.5) / size) ** 2
    expected = [stft(signal, window, step, nfft, padding) ** power for signal in signals]
    assert_near(got, [e.T if layout == "ft" else e for e in expected])


def test_spectrogram_takes_a_window_and_a_channel_axis(device):
    signal, window = sound(900), np.linspace(0, 1, 60)
    options = {"window_length": 60, "window_step": 20, "window_fn": window.tolist()}
    got = apply(lambda x: fn.spectrogram(x, **options), [signal[None], signal[:, None]], device)
    assert_near(got, [stft(signal, window, 20, 60, "reflect").T ** 2] * 2)


@pytest.mark.parametrize("nfft", [None, 8, 45, 6000])
@pytest.mark.parametrize("axis", [0, 1, -1])
def test_power_spectrum(device, axis, nfft):
    rng = np.random.default_rng(0)
    shapes = [(3, 20, 11), (1, 1, 1), (17, 1, 30), (2, 9, 1)]
    arrays = [rng.normal(size=shape).astype(np.float32) for shape in shapes]
    got = apply(lambda x: fn.power_spectrum(x, nfft=nfft, axis=axis), arrays, device)
    assert_near(got, [np.abs(np.fft.rfft(a.astype(float), nfft, axis)) ** 2 for a in arrays])


def test_power_spectrum_of_any_length(device):
    signals = [sound(length) for length in (*range(1, 40), 10007, 2 * 3 * 5 * 7 * 11 * 13, 160000)]
    got = apply(lambda x: fn.power_spectrum(x, power=1), signals, device)
    assert_near(got, [np.abs(np.fft.rfft(signal.astype(float))) for signal in signals])


@pytest.mark.parametrize(
    ("filters", "low", "high", "htk", "normalize"),
    [(80, 0, 0, False, True), (9, 1200, 9000, False, False), (40, 20, 7600, True, True)],
)
@pytest.mark.parametrize(("layout", "axis"), [("", 1), ("ctf", 2), ("fct", 0)])
def test_mel_filter_bank(device, filters, low, high, htk, normalize, layout, axis):
    rng = np.random.default_rng(0)
    shapes = [(201, 1, 77), (257, 2, 32), (9, 3, 5), (33, 2, 0)]
    arrays = [np.moveaxis(rng.random(shape, np.float32), 0, axis).copy() for shape in shapes]
    options = {"freq_low": low, "freq_high": high, "mel_formula": "htk" if htk else "slaney"}
    options |= {"nfilter": filters, "sample_rate": 16000, "normalize": normalize}
    got = apply(lambda x: fn.mel_filter_bank(x, **options), arrays, device, layout)
    matrices = [mel_matrix(s[0], filters, 16000, low, high or 8000, htk, normalize) for s in shapes]
    products = [np.tensordot(m, a, (1, axis)) for m, a in zip(matrices, arrays, strict=True)]
    assert_near(got, [np.moveaxis(product, 0, axis) for product in products])


@pytest.mark.parametrize(
    ("kind", "normalize"), [(1, False), *((k, n) for k in (2, 3, 4) for n in (False, True))]
)
@pytest.mark.parametrize(("axis", "lifter"), [(0, 0), (1, 22)])
def test_mfcc(device, kind, normalize, axis, lifter):
    rng = np.random.default_rng(0)
    arrays = [rng.normal(size=shape).astype(np.float32) for shape in [(40, 50), (2, 7), (13, 33)]]
    options = {"dct_type": kind, "normalize": normalize, "axis": axis, "lifter": lifter}
    got = apply(lambda x: fn.mfcc(x, n_mfcc=13, **options), arrays, device)
    expected = []
    for array in arrays:
        rows = np.moveaxis(array.astype(float), axis, -1)
        rows = (
            scipy.fft.dct(rows, kind, norm="ortho") if normalize else scipy.fft.dct(rows, kind) / 2
        )
        if lifter:
            rows *= 1 + lifter / 2 * np.sin(np.pi * (np.arange(rows.shape[1]) + 1) / lifter)
        expected.append(np.moveaxis(rows[:, :13], -1, axis))
    assert_near(got, expected)


def test_to_decibels(device):
    values = np.exp(np.random.default_rng(0).uniform(-60, 10, 5000)).astype(np.float32)
    got = apply(fn.to_decibels, [values, values[:9], values[:0]], device)
    expected = [
        10 * np.log10(v.astype(float) / v.max(initial=0)) for v in (values, values[:9], values[:0])
    ]
    assert_near(got, [np.maximum(e, -200) for e in expected], 3e-7)
    assert got[0].max() == 0

    odd = np.float32([0, -1, np.nan, np.inf, 2e-40, 20])
    options = {"multiplier": 20, "reference": 2, "cutoff_db": -820}
    (got,) = apply(lambda x: fn.to_decibels(x, **options), [odd], device)
    np.testing.assert_allclose(got, [-820, -820, -820, np.inf, -800, 20], 1e-5)
    np.testing.assert_allclose(apply(fn.to_decibels, [odd[:2]], device), -200, 1e-6)


@pytest.mark.parametrize("border", ["zero", "clamp", "reflect"])
@pytest.mark.parametrize(("dtype", "to"), [(np.float32, types.FLOAT), (np.int16, types.FLOAT64)])
def test_preemphasis(device, border, dtype, to):
    signals = [(sound(length) * 9999).astype(dtype) for length in (1, 2, 5000)]
    options = {"border": border, "preemph_coeff": 0.75, "dtype": to}
    got = apply(lambda x: fn.preemphasis_filter(x, **options), signals, device)
    mode = {"zero": "constant", "clamp": "edge"}.get(border, border)
    assert_near(got, [s - 0.75 * np.pad(s.astype(float), (1, 0), mode)[:-1] for s in signals])


@pytest.mark.parametrize("dtype", [np.float32, np.int16])
@pytest.mark.parametrize(
    ("window", "interval", "reference"), [(2048, 8192, None), (30, 7, None), (100, -1, 4e7)]
)
def test_nonsilent_region(device, dtype, window, interval, reference):
    gaps = [(0, 0), (9000, 20000), (5, 0), (0, 700)]
    signals = [(np.pad(sound(9000, seed=1), gap) * 9999).astype(dtype) for gap in gaps]
    signals += [signals[0][:50], signals[0] * 0, signals[0][:0]]
    options = {"window_length": window, "reset_interval": interval, "reference_power": reference}

    def graph():
        return tuple(fn.nonsilent_region(source(signals, device), cutoff_db=-9, **options))

    begins, lengths = map(samples, pipeline(graph, len(signals)).run())
    for signal, begin, length in zip(signals[:-1], begins, lengths, strict=False):
        size = min(window, len(signal))
        power = np.convolve(signal.astype(float) ** 2, np.ones(size))[: len(signal)] / size
        loud = np.flatnonzero(power >= (reference or power.max()) * 10**-0.9)
        first, end = (max(loud[0] - size + 1, 0), loud[-1] + 1) if loud.size else (0, 0)
        assert (begin, length) == (first, end - first)
    assert (begins[-1], lengths[-1]) == (0, 0)


def resampled(signal, length, step, lobes=16, cutoff=1):
    x = (np.arange(length)[:, None] * step - np.arange(len(signal))) * cutoff
    return cutoff * np.sinc(x) * np.cos(np.pi * x / (2 * lobes)) ** 2 * (abs(x) < lobes) @ signal


@pytest.mark.parametrize(
    ("options", "length", "step", "lobes", "cutoff"),
    [
        ({"scale": 1.5}, 752, 1 / 1.5, 16, 1),
        ({"in_rate": 44100, "out_rate": 16000, "quality": 0}, 182, 441 / 160, 3, 1),
        ({"out_length": 77, "quality": 100}, 77, 501 / 77, 64, 1),
        ({"in_rate": 44100, "out_rate": 16000, "antialias": True}, 182, 441 / 160, 16, 160 / 441),
    ],
)
@pytest.mark.parametrize("channels", [None, 3])
def test_audio_resample(device, options, length, step, lobes, cutoff, channels):
    signal = sound(501, channels)
    got = apply(lambda x: fn.audio_resample(x, **options), [signal], device)
    assert_near(got, [resampled(signal, length, step, lobes, cutoff)], 1e-4)


def test_antialias_removes_what_would_fold_back(device):
    tone = np.sin(np.arange(4000) * 2.0).astype(np.float32)
    (folded,) = apply(lambda x: fn.audio_resample(x, scale=0.5), [tone], device)
    (clean,) = apply(lambda x: fn.audio_resample(x, scale=0.5, antialias=True), [tone], device)
    assert_same([folded], [tone[::2]])
    assert np.abs(clean[50:-50]).max() < 1e-3


@pytest.mark.parametrize(
    ("values", "dtype", "expected"),
    [
        (np.float32([-1, 0, 1, 2]), types.UINT8, np.uint8([0, 128, 255, 255])),
        (np.uint8([0, 127, 128, 255]), types.INT16, np.int16([-32767, -128, 128, 32767])),
        (np.int16([-32767, 0, 32767]), types.FLOAT, np.float32([-1, 0, 1])),
        (np.int16([-32768, 5]), None, np.int16([-32768, 5])),
        (np.int16([]), None, np.int16([])),
    ],
)
def test_resampling_scales_to_the_type(device, values, dtype, expected):
    got = apply(lambda x: fn.audio_resample(x, scale=1, dtype=dtype), [values], device)
    assert_same(got, [expected])


@pytest.mark.parametrize("layout", ["ft", "tf"])
def test_spec_augment_fills_bands_before_the_padding(device, layout):
    plane = np.arange(1, 20 * 60 + 1, dtype=np.float32).reshape(20, 60)
    options = {"freq_masks": 1, "freq_width": 4, "time_masks": 1, "time_ratio": 0.125}
    batch = [plane if layout == "ft" else plane.T.copy()] * 300
    got = apply(
        lambda x: fn.spec_augment(x, length=48, fill_value=-1, **options), batch, device, layout
    )
    bands, spans = [], []
    for result in got:
        result = result if layout == "ft" else result.T
        hidden = result[:, :48] == -1
        bands.append(np.flatnonzero(hidden.all(1)))
        spans.append(np.flatnonzero(hidden.all(0)))
        expected = plane.copy()
        expected[bands[-1], :48] = expected[:, spans[-1]] = -1
        assert_same([result], [expected])
    for masks, widest, extent in [(bands, 4, 20), (spans, 6, 48)]:
        assert all((np.diff(mask) == 1).all() for mask in masks)
        assert {len(mask) for mask in masks} == set(range(widest + 1))
        assert set(np.concatenate(masks)) == set(range(extent))


def test_spec_augment_moves_one_frame(device):
    time = np.arange(40, dtype=np.float32)
    options = {"freq_masks": 0, "time_masks": 0, "time_warp": 3, "length": 30}
    got = apply(lambda x: fn.spec_augment(x, **options), [np.stack([time, -time])] * 100, device)
    shifts = set()
    for origins, negated in got:
        knee = np.abs(origins - time).argmax()
        expected = np.interp(time, [0, knee, 29, 39], [0, round(origins[knee]), 29, 39])
        np.testing.assert_allclose([origins, -negated], [expected] * 2, 0, 1e-5)
        shifts.add(round(origins[knee]) - knee)
    assert shifts == set(range(-3, 4))


@pytest.mark.parametrize(("seconds", "lengths"), [(0.5, [7, 50, 50]), (None, [6, 50, 75])])
def test_whisper_features(device, seconds, lengths):
    clips = [sound(length) for length in (1000, 8000, 12001)]
    outputs = pipeline(
        lambda: audio.whisper_log_mel(source(clips, device), seconds=seconds), 3
    ).run()
    expected = []
    for clip in clips:
        clip = np.pad(clip, (0, 8000))[:8000] if seconds else clip
        powers = stft(clip, np.hanning(401)[:-1], 160, 400, "reflect")[:-1].T ** 2
        logs = np.log10(np.maximum(mel_matrix(201, 80, 16000, 0, 8000) @ powers, 1e-10))
        expected.append((np.maximum(logs, logs.max() - 8) + 4) / 4)
    assert_near(samples(outputs[0]), expected, 1e-4)
    assert outputs[0].layout() == "ft"
    assert samples(outputs[1]) == lengths


def test_padding_gives_lengths(device):
    clips = [sound(length) for length in (700, 3000, 1500)]

    def graph():
        mels = fn.mel_filter_bank(fn.spectrogram(source(clips, device)), nfilter=8)
        return fn.pad(mels, axes=[1], fill_value=-1), mels.shape()[1], mels

    padded, lengths, ragged = map(samples, pipeline(graph, 3).run())
    assert lengths == [3, 12, 6]
    assert_same(
        padded, [np.pad(r, [(0, 0), (0, 12 - r.shape[1])], constant_values=-1) for r in ragged]
    )


WAVE, PLANE = sound(100), sound(100, 2)


@pytest.mark.parametrize(
    ("name", "options", "data", "message"),
    [
        ("spectrogram", {}, PLANE, "one channel.*downmix"),
        ("spectrogram", {}, WAVE[:0], "length 1 or more, got 0"),
        ("spectrogram", {}, WAVE.astype(np.int16), "float32, got int16"),
        ("spectrogram", {"center_windows": False}, WAVE, "length 512 or more, got 100"),
        ("spectrogram", {"nfft": 256}, WAVE, "at most `nfft`"),
        ("spectrogram", {"window_fn": [1.0]}, WAVE, "`window_fn`"),
        ("spectrogram", {"window_step": 0}, WAVE, "positive `window_step`"),
        ("spectrogram", {"layout": "HW"}, WAVE, "`layout`"),
        ("power_spectrum", {"power": 3}, WAVE, "1 or 2, got 3"),
        ("power_spectrum", {"axis": 1}, WAVE, "axis 1"),
        ("power_spectrum", {}, WAVE[:0], "points.*got 0"),
        ("mel_filter_bank", {"freq_low": 30000}, PLANE, "`freq_low` < `freq_high`"),
        ("mel_filter_bank", {"mel_formula": "bark"}, PLANE, "bark"),
        ("mel_filter_bank", {}, PLANE[:1], "2 or more bins"),
        ("mfcc", {"dct_type": 1, "normalize": True}, PLANE, "`normalize`"),
        ("mfcc", {"dct_type": 1}, PLANE[:1], "2 or more values"),
        ("to_decibels", {"reference": 0}, WAVE, "`reference`"),
        ("preemphasis_filter", {"border": "wrap"}, WAVE, "wrap"),
        ("nonsilent_region", {"reference_power": 0}, WAVE, "`reference_power`"),
        ("audio_resample", {}, WAVE, "one of `scale`"),
        ("audio_resample", {"in_rate": 1}, WAVE, "together"),
        ("audio_resample", {"scale": -1}, WAVE, "positive rates"),
        ("audio_resample", {"scale": 1e30}, WAVE, "fewer than 2"),
        ("audio_resample", {"scale": 1, "quality": 101}, WAVE, "`quality`"),
        ("spec_augment", {}, WAVE, "frequency and time"),
        ("spec_augment", {"length": 3}, PLANE, "`length` from 0 to 2"),
        ("spec_augment", {"time_masks": 33}, PLANE, "`time_masks` from 0 to 32"),
    ],
)
def test_refusals(name, options, data, message):
    with pytest.raises(ArgumentError, match=message):
        apply(lambda x: getattr(fn, name)(x, **options), [data])


@pytest.mark.parametrize("odd", [np.nan, np.inf])
def test_a_value_that_is_not_finite_hides_no_sound_after_it(device, odd):
    clean = np.repeat(np.float32([0, 1, 0, 1, 0]), 12)
    spoiled = np.where(np.arange(60) == 30, np.float32(odd), clean)
    lengths = apply(lambda x: fn.nonsilent_region(x, window_length=4)[1], [clean, spoiled], device)
    assert lengths[0] == lengths[1] >= 36


def test_decibels_need_a_positive_reference():
    with pytest.raises(ArgumentError, match="positive `reference`"):
        fn.to_decibels(np.float32([1]), reference=-1)
