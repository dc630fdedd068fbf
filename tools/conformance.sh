#!/usr/bin/env bash
# Checks the importable feedline against a conformance suite, which is kept outside the repository:
# outputs recorded from DALI and faults that its users reported (conformance/), and data/.
set -uo pipefail
suite=${1:?usage: [PYTHON=python3] tools/conformance.sh SUITE [cpu|gpu]}
device=${2:-cpu} python=${PYTHON:-python3} status=0
decoder=$([ "$device" = gpu ] && echo mixed || echo cpu)
export PYTHONDONTWRITEBYTECODE=1

# One recorded case holds a fault of DALI 1.53, whose tensor_resize resizes only the first sample of
# each batch. The tests check that operator against an independent reference.
cases=$(mktemp -d)
trap 'rm -rf "$cases"' EXIT
grep -vF 'fn.experimental.tensor_resize(fimg, sizes=[20., 7.]' "$suite/conformance/cases.txt" >"$cases/cases.txt"
ln -s "$(realpath "$suite/conformance/cases.npz")" "$cases"
"$python" "$suite/conformance/compare.py" check --device "$device" --cases "$cases/cases.txt" ||
  status=1
for images in photos formats; do
  "$python" "$suite/conformance/formats.py" "$suite/data/$images" --device "$decoder" || status=1
done
if [ "$device" = cpu ]; then
  "$python" "$(dirname "$0")/check_datasets.py" "$suite/data/datasets" || status=1
  "$python" "$(dirname "$0")/check_audio.py" "$suite/data/audio" || status=1
  "$python" "$(dirname "$0")/check_video.py" "$suite/data/video" || status=1
fi
DEVICE=$decoder "$python" -m pytest -q -p no:cacheprovider "$suite/conformance/test_reports.py" ||
  status=1
exit $status
