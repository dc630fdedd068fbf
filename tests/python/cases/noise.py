from cases import on_anything
from feedline import fn

CASES = {
    "noise.gaussian": [
        *on_anything(fn.noise.gaussian),
        lambda image, unit: fn.noise.gaussian(image, mean=unit, stddev=unit * 30),
    ],
    "noise.salt_and_pepper": [
        *on_anything(fn.noise.salt_and_pepper),
        lambda image, unit: fn.noise.salt_and_pepper(image, prob=unit, per_channel=True),
        lambda image, unit: fn.noise.salt_and_pepper(fn.reshape(image, layout="CHW"), prob=unit),
    ],
    "noise.shot": [
        *on_anything(fn.noise.shot),
        lambda image, flag: fn.noise.shot(image, factor=flag),
    ],
    "random.beta": [lambda unit, size: fn.random.beta(alpha=unit, shape=size)],
    "random.choice": [
        lambda size: fn.random.choice(size, p=[0.3, 0.7], shape=[4]),
        lambda flag, size: fn.random.choice(flag + 5, size),
    ],
    "random.normal": [
        lambda device, unit, size: fn.random.normal(mean=unit, shape=size, device=device),
        *on_anything(fn.random.normal),
    ],
}
