#!/usr/bin/env bash
# Gathers all that gpu_test.sh needs into one folder, from build/ and dist/. `make gpu-bundle` runs
# this.
set -euo pipefail
bundle=$(realpath -m "${1:?usage: tools/make_gpu_bundle.sh FOLDER [CONFORMANCE_SUITE]}")
suite=${2:+$(realpath -e "$2")}
cd "$(dirname "$0")/.."

if [ -e "$bundle" ] && [ ! -e "$bundle/gpu_test.sh" ]; then
  echo "expected a new folder or an earlier bundle, got $bundle" >&2
  exit 1
fi
rm -rf "$bundle"
mkdir -p "$bundle"/{bin,lib}
wheels=(dist/feedline-*.whl)
cp tools/{gpu_test,conformance}.sh "${WHEEL:-${wheels[0]}}" pyproject.toml "$bundle"
tar c --exclude=__pycache__ tests/python examples bench/*.py | tar x -C "$bundle"
find build/tests -type f -executable -name 'test_*' -exec cp -t "$bundle/bin" {} +

# The test programs call the codec libraries too, and must share them with the engine, so they get
# the engine as it was built rather than the wheel's. Of its modules they use these two.
mapfile -t engine < <(printf '%s\n' build/libfeedline*.so | grep -E 'libfeedline(_tiff|_jpeg2000)?\.so$')
ldd "${engine[@]}" "$bundle"/bin/* |
  awk '$3 ~ /^\// && $1 !~ /^lib(feedline|c|m|dl|rt|pthread|stdc\+\+|gcc_s)\.so/ { print $3 }' |
  sort -u | xargs cp -L -t "$bundle/lib" "${engine[@]}"

if [ -n "$suite" ]; then
  mkdir "$bundle/suite"
  tar ch -C "$suite" --exclude=__pycache__ --mode=u+w conformance data/{photos,formats} |
    tar x -C "$bundle/suite"
fi
echo "copy $bundle ($(du -sh "$bundle" | cut -f 1)) to the GPU host, and run its gpu_test.sh"
