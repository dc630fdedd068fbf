import numpy as np

from feedline import fn, types
from video_files import as_array, plain_video, require_ffmpeg

SAMPLES = {"video_file": lambda rng: as_array(plain_video(rng))}
ON_CPU = set(SAMPLES)


def reading(folder, device):
    require_ffmpeg()
    paths = [folder / f"{number}.y4m" for number in range(3)]
    for number, path in enumerate(paths):
        path.write_bytes(plain_video(np.random.default_rng(number)))
    notes = {"labels": [], "enable_frame_num": True, "enable_timestamps": True}
    return dict(filenames=paths, sequence_length=3, random_shuffle=True, device=device, **notes)


def decoding(video_file, flag, decoder):
    require_ffmpeg()
    return fn.experimental.decoders.video(
        video_file, start_frame=flag, sequence_length=4, stride=2, device=decoder
    )


CASES = {
    "experimental.decoders.video": [decoding],
    # It sets the sizes of its own batches, so only test_video_decoder.py can run it.
    "experimental.inputs.video": [],
    "experimental.readers.video": [
        lambda folder, device: fn.experimental.readers.video(
            **reading(folder, device), pad_mode="reflect"
        )
    ],
    "readers.video": [
        lambda folder, device: fn.readers.video(
            **reading(folder, device), pad_sequences=True, dtype=types.FLOAT
        )
    ],
    "readers.video_resize": [
        lambda folder, device, size: fn.readers.video_resize(**reading(folder, device), size=size)
    ],
}
