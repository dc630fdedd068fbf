#!/usr/bin/env bash
# Builds dist/feedline-*.whl with the codec libraries inside, and tries it. `make wheel` runs this.
set -euo pipefail
python=$(command -v "${1:?usage: tools/build_wheel.sh PYTHON}")
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Under CMake's name for the compiler, not Python's, ccache has the objects of build/.
export CXX=${CXX:-c++}
"$python" -m pip wheel -q . --no-deps --no-build-isolation -C build-dir=build-wheel -w "$work/plain"
rm -f dist/feedline-*.whl

needs() { objdump -p "$@" | awk '$1 == "NEEDED" { print $2 }' | sort -u; }
# These modules' libraries are small, and go into the wheel. The others use the system's, which are
# large (codecs), differently licensed (FFmpeg), or must follow its security updates (libcurl).
bundled='libfeedline(_tiff|_jpeg2000)?\.so$'
mapfile -t inside < <(printf '%s\n' build-wheel/libfeedline*.so | grep -E "$bundled")
mapfile -t excluded < <(comm -23 <(needs build-wheel/libfeedline*.so) <(needs "${inside[@]}"))
# auditwheel runs the patchelf that is installed beside it.
PATH=$(dirname "$python"):$PATH "$python" -m auditwheel repair -w dist \
  "${excluded[@]/#/--exclude=}" "$work"/plain/*.whl

"$python" -m zipfile -e dist/feedline-*.whl "$work/site"
if find "$work/site" | grep -E '/lib(avcodec|avformat|avutil|swscale|swresample)'; then
  echo "the wheel holds the FFmpeg libraries above, which must stay the user's own" >&2
  exit 1
fi
# Plugins link to the library by this name, in this place.
ldd "${inside[@]/#build-wheel/$work/site/feedline/lib}" >"$work/needed"
if grep -vF "$work/site" "$work/needed" |
  grep -vE 'linux-vdso|ld-linux|lib(c|m|dl|rt|pthread|z|stdc\+\+|gcc_s)\.so'; then
  echo "the wheel needs the libraries above, which not every system has" >&2
  exit 1
fi
PYTHONPATH=$work/site "$python" examples/demo.py --seconds 0.1 --sheet "$work/sheet.png" >/dev/null
ls -l dist/feedline-*.whl
