# Written by `make reference`. Change the operators, not this file.
# fmt: off
# ruff: noqa

from . import file as file
