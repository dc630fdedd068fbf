#!/usr/bin/env bash
# Checks the importable feedline against a conformance suite, which is kept outside the repository:
# outputs recorded from DALI and faults that its users reported (conformance/), and data/photos.
set -uo pipefail
suite=${1:?usage: [PYTHON=python3] tools/conformance.sh SUITE [cpu|gpu]}
device=${2:-cpu} python=${PYTHON:-python3} status=0
decoder=$([ "$device" = gpu ] && echo mixed || echo cpu)
export PYTHONDONTWRITEBYTECODE=1

"$python" "$suite/conformance/compare.py" check --device "$device" --group main --group batch ||
  status=1
"$python" "$suite/conformance/formats.py" "$suite/data/photos" --device "$decoder" || status=1
"$python" "$(dirname "$0")/check_datasets.py" "$suite/data/datasets" || status=1
DEVICE=$decoder "$python" -m pytest -q -p no:cacheprovider "$suite/conformance/test_reports.py" \
  -k 'test_main or test_batch' || status=1
exit $status
