#!/usr/bin/env bash
# Runs inside the minimal Debian that tools/test_release.sh makes.
set -euo pipefail
cd /trial
unset CC CXX CUDACXX PYTHONPATH
export PATH=/usr/sbin:/usr/bin:/sbin:/bin HOME=/root TMPDIR=/tmp DEBIAN_FRONTEND=noninteractive
export PIP_NO_INDEX=1 PIP_FIND_LINKS=/trial/packages PIP_NO_CACHE_DIR=1
export CCACHE_DIR=/trial/ccache CCACHE_BASEDIR=/tmp CCACHE_NOHASHDIR=1

install() {
  python3 -m venv --clear env
  env/bin/pip install -q --config-settings build-dir=build pillow "$1"
}
apt_install() { apt-get install -y -qq --no-install-recommends -o Dpkg::Use-Pty=0 "$@" >/dev/null; }

install release/*cp311*.whl
env/bin/python main_job.py
env/bin/python - <<'PYTHON'
import subprocess, sys

# Processor time, so that a busy machine gives the same verdict. NumPy's idle threads would add to it.
code = "import time; t = time.thread_time(); import {}; print(time.thread_time() - t)"
seconds = {
    name: min(float(subprocess.check_output([sys.executable, "-c", code.format(name)])) for _ in range(9))
    for name in ("numpy", "feedline")
}
print("import feedline takes {feedline:.3f} s, of which NumPy takes {numpy:.3f} s".format(**seconds))
sys.exit(seconds["feedline"] > 0.2)
PYTHON

# The refusal must name all that is missing, with or without a compiler.
refusal() { ! install release/*.tar.gz >log 2>&1 && sed -n 's/^ *apt install //p' log | grep .; }
read -ra packages <<<"$(refusal)"
echo "without a compiler, the build asks for ${packages[*]}"
apt-get update -qq
apt_install g++ ccache
diff <(refusal | xargs -n 1 | sort) <(printf '%s\n' "${packages[@]}" | grep -vx 'g++' | sort)
apt_install "${packages[@]}" libtiff-dev libopenjp2-7-dev

for source in release/*.tar.gz git+file:///trial/repository; do
  install "$source"
  env/bin/python main_job.py
done

# What `make` installs is enough to configure every module and test.
repository/tools/set_up.sh --system-only build >/dev/null
cmake -S repository -B configured -G Ninja -DFEEDLINE_TESTS=ON >log
if grep 'leaving out' log; then exit 1; fi
