#!/usr/bin/env bash
# Runs the tests of the bundle that `make gpu-bundle` makes. It installs and downloads nothing.
set -euo pipefail
bundle=$(realpath "$(dirname "$0")")
usage="usage: [PYTHON=python3] gpu_test.sh [OPTION]...
  --all                also run the Python tests that need no GPU
  --sanitize           run the C and C++ tests under compute-sanitizer
  --conformance FOLDER check a conformance suite (by default the bundle's, if it has one)
  --allow-no-gpu       skip what needs a GPU, to try the bundle itself"

fail() {
  echo "$1" >&2
  exit 2
}

export PYTHON=${PYTHON:-python3} GTEST_BRIEF=1
selection=(-m gpu) wrapper=() suite="" allows_no_gpu=false
[ ! -d "$bundle/suite" ] || suite=$bundle/suite
while [ $# != 0 ]; do
  case $1 in
    --all) selection=() ;;
    --sanitize) wrapper=(compute-sanitizer --error-exitcode 1) ;;
    --conformance) suite=$(realpath -e "${2:?$usage}") && shift ;;
    --allow-no-gpu) allows_no_gpu=true ;;
    *) fail "$usage" ;;
  esac
  shift
done

cd "$bundle"
[ -d bin ] || fail "expected to be in a bundle; \`make gpu-bundle\` makes one in dist/gpu-tests"
site=$(mktemp -d)
trap 'rm -rf "$site"' EXIT
"$PYTHON" -m zipfile -e feedline-*.whl "$site"
export PYTHONPATH=$site${PYTHONPATH:+:$PYTHONPATH} PYTHONUNBUFFERED=1
gpus=$("$PYTHON" -c 'import feedline; print(feedline.gpu_count())') ||
  fail "expected a PYTHON that suits $(echo feedline-*.whl), got $("$PYTHON" -V)"
[ "$gpus" != 0 ] || $allows_no_gpu || fail "expected a GPU, got none (see --allow-no-gpu)"

failed=()
check() {
  local name=$1 status=0 start=$SECONDS
  echo "== $name"
  "${@:2}" || status=$?
  case $status in
    0) echo "== $name passed in $((SECONDS - start)) s" ;;
    77) echo "== $name skipped" ;;
    *) failed+=("$name") ;;
  esac
}

# Programs that never call CUDA must not count as errors.
[ ${#wrapper[@]} = 0 ] || wrapper+=(--require-cuda-init no)
for program in bin/*; do
  check "$program" env LD_LIBRARY_PATH="$bundle/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}" \
    "${wrapper[@]}" "$program"
done
check pytest "$PYTHON" -m pytest -q -p no:cacheprovider "${selection[@]}"
if [ -n "$suite" ] && [ "$gpus" != 0 ]; then
  check conformance ./conformance.sh "$suite" gpu
fi

if [ ${#failed[@]} != 0 ]; then
  echo "FAILED: ${failed[*]}"
  exit 1
fi
echo "all passed, with $gpus GPUs"
