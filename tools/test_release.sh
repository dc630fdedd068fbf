#!/usr/bin/env bash
# Installs dist/release and the last commit as users would. `make test-release` runs this, as root.
set -euo pipefail
python=$(command -v "${1:?usage: tools/test_release.sh PYTHON [wheels | bare | cuda]...}")
cd "$(dirname "$0")/.."
# shellcheck source=tools/conda_environment.sh
source tools/conda_environment.sh
export PIP_ROOT_USER_ACTION=ignore
root=$PWD
release=$root/dist/release
work=$(mktemp -d)
trap 'rm -rf --one-file-system "$work"' EXIT

# Each wheel in an environment of its own, and the newest beside other libraries.
test_wheels() {
  local pair base major
  # The oldest Python also gets the oldest NumPy.
  for pair in "3.10 numpy==1.24.*" "3.14 numpy"; do
    base=$(conda_environment "builder${pair% *}" "python=${pair% *}" pip)
    "$base/bin/python" -m venv --clear "$work/env"
    "$work/env/bin/pip" install -q "${pair#* }" pillow
    "$work/env/bin/pip" install -q --no-index --find-links "$release" --only-binary :all: feedline
    "$work/env/bin/python" tests/wheel/main_job.py
  done
  for major in 5 6 7 8; do
    LD_LIBRARY_PATH=$root/build-environments/ffmpeg$major/lib \
      "$work/env/bin/python" tests/wheel/video_job.py $major
  done
  "$python" -m pip install -q --no-deps --target "$work/site" "$release"/*abi3*.whl opencv-python-headless
  PYTHONPATH=$work/site "$python" -m pytest -q -p no:cacheprovider tests/wheel
}

# A minimal Debian 12, with no CUDA, driver or codec library.
test_bare() {
  local pristine=$root/build-environments/debian bare=$work/debian
  if [ ! -e "$pristine/complete" ]; then
    rm -rf --one-file-system "$pristine"
    debootstrap --variant=minbase --include=python3-venv,git bookworm "$pristine" >/dev/null
    touch "$pristine/complete"
  fi
  cp -a "$pristine" "$bare"
  mkdir -p "$bare"/trial/{ccache,packages}
  cp -r "$release" tests/wheel/{main_job.py,on_bare_debian.sh} "$bare/trial"
  git clone -q . "$bare/trial/repository"
  "$python" -m pip download -q --python-version 3.11 --only-binary :all: -d "$bare/trial/packages" \
    numpy pillow scikit-build-core nanobind cmake ninja
  # The mounts end with their namespace.
  # shellcheck disable=SC2016
  unshare --mount sh -ec 'mount --bind "$1" "$0/trial/ccache"; mount -t proc proc "$0/proc"
    exec chroot "$0" /trial/on_bare_debian.sh' "$bare" "$(ccache --get-config cache_dir)"
}

# From source, with this machine's CUDA toolkit.
test_cuda() {
  local source
  for source in "$release"/*.tar.gz "git+file://$root"; do
    "$python" -m venv --clear "$work/env"
    # With these paths, and the release's architectures, ccache has the objects.
    TMPDIR=$work CCACHE_BASEDIR=$work CXX=${CXX:-c++} CUDAARCHS="80-real;90-real;100-real;120" \
      "$work/env/bin/pip" install -q --no-cache-dir -C build-dir=build pillow "$source"
    grep -q nv_fatbin "$work"/env/lib/*/site-packages/feedline/lib/libfeedline.so
    "$work/env/bin/python" tests/wheel/main_job.py
  done
}

parts=("${@:2}")
[ ${#parts[@]} != 0 ] || parts=(wheels bare cuda)
for part in "${parts[@]}"; do
  echo "== $part"
  "test_$part"
done
