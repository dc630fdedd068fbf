#!/usr/bin/env bash
# Builds dist/feedline-*.whl with the codec libraries inside, and tests it. `make wheel` runs this.
set -euo pipefail
python=$(command -v "${1:?usage: tools/build_wheel.sh PYTHON}")
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Under CMake's name for the compiler, and without the stable ABI, ccache has the objects of build/.
export CXX=${CXX:-c++} PIP_ROOT_USER_ACTION=ignore
"$python" -m pip wheel -q . --no-deps --no-build-isolation -w "$work" -C build-dir=build-wheel \
  -C wheel.py-api= -C cmake.define.FEEDLINE_PORTABLE=ON
rm -f dist/feedline-*.whl
"$python" tools/repair_wheel.py "$work"/*.whl dist

"$python" -m pip install -q --no-deps --target "$work/site" dist/feedline-*.whl
PYTHONPATH=$work/site "$python" -m pytest -q -p no:cacheprovider tests/wheel/test_wheel.py
ls -l dist/feedline-*.whl
