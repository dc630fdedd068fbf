#!/usr/bin/env bash
# Builds the source distribution and the wheels of a release in dist/release. `make release` runs this.
set -euo pipefail
python=$(command -v "${1:?usage: tools/build_release.sh PYTHON}")
cd "$(dirname "$0")/.."
# shellcheck source=tools/conda_environment.sh
source tools/conda_environment.sh
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export PIP_ROOT_USER_ACTION=ignore
rm -rf dist/release

# A GPU also runs the code for earlier ones of its generation. Later generations compile the PTX.
export CUDAARCHS="80-real;90-real;100-real;120" CXX=${CXX:-c++}
# Debian 12 has FFmpeg 5. Only the others' headers and library names go into the build.
ffmpegs=""
for major in 6 7 8; do
  ffmpegs+="$(conda_environment "ffmpeg$major" "ffmpeg=$major.*=lgpl*");"
done

"$python" -m build --sdist --no-isolation --outdir dist/release . >/dev/null
# The last of these wheels has the stable ABI. ccache leaves only the bindings to compile again.
for version in 3.10 3.11 3.12; do
  builder=$(conda_environment "builder$version" "python=$version" pip)/bin/python
  "$builder" -m pip install -q scikit-build-core nanobind
  "$builder" -m pip wheel -q . --no-deps --no-build-isolation -w "$work/$version" \
    -C "build-dir=build-release$version" -C cmake.define.FEEDLINE_CUDA=ON \
    -C cmake.define.FEEDLINE_PORTABLE=ON -C "cmake.define.FEEDLINE_FFMPEG_PREFIXES=${ffmpegs%;}"
  "$python" tools/repair_wheel.py "$work/$version"/*.whl dist/release
done
ls -l dist/release
