#!/usr/bin/env bash
# Installs what a task lacks: system packages, and Python packages into .venv.
#   tools/set_up.sh [--system-only] TASK...
#   tools/set_up.sh --list TASK    prints its system packages
set -euo pipefail
cd "$(dirname "$0")/.."
env=$PWD/.venv

# The linters are pinned, since new versions bring new complaints.
declare -A from_apt=(
  [build]="g++ cmake ninja-build ccache pkg-config libfmt-dev libhwy-dev libgtest-dev
    libsimdjson-dev libcurl4-openssl-dev libssl-dev libisal-dev
    libjpeg-dev libpng-dev zlib1g-dev libdeflate-dev libwebp-dev libtiff-dev libopenjp2-7-dev
    libavif-dev libsndfile1-dev libmpg123-dev libavformat-dev libswscale-dev"
  [test]="openssl"
  [sanitize]="clang-19 libclang-rt-19-dev llvm-19"
  [lint]="clang-format-19 clang-tidy-19 libclang-19-dev llvm-19-dev shellcheck"
  [wheel]=""
  [release]="debootstrap git"
  [aarch64]="g++-aarch64-linux-gnu qemu-user"
)
declare -A from_pip=(
  [build]="numpy pillow nanobind>=2.4"
  [test]="av>=19 lmdb pycocotools pytest pytest-xdist hypothesis ipython markdown-it-py pyarrow scipy soundfile torch torchvision pytorch-lightning ray[data,train] jax tensorflow-cpu"
  [sanitize]="pytest"
  [lint]="ruff==0.17.* mypy==2.5.*"
  [wheel]="scikit-build-core>=0.11 auditwheel>=6.4 patchelf>=0.18 wheel pytest"
  [release]="build"
)
# With micromamba these come first, and pip finds them present. Its torch is far smaller than pip's.
declare -A from_conda=(
  [build]="numpy pillow"
  [test]="pytorch-cpu torchvision scipy seaweedfs"
)

install_system() {
  local package missing=() as_root=()
  if ! command -v dpkg-query >/dev/null; then
    [ $# = 0 ] || echo "not Debian or Ubuntu: assuming the equivalents of $*" >&2
    return
  fi
  for package; do
    [ "$(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | sort -u)" = installed ] ||
      missing+=("$package")
  done
  [ ${#missing[@]} != 0 ] || return 0
  echo "installing ${missing[*]}"
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

make_environment() {
  [ ! -e "$env/installed" ] || return 0
  rm -rf "$env"
  if command -v micromamba >/dev/null; then
    micromamba create -y -q -p "$env" -c conda-forge python=3.12 pip
  else
    install_system python3-dev python3-venv
    python3 -m venv "$env"
  fi
  touch "$env/installed"
}

install_python() {
  local pip conda wanted="${from_pip[$1]} ${from_conda[$1]:-}"
  make_environment
  ! grep -qxF "$wanted" "$env/installed" || return 0
  read -ra pip <<<"${from_pip[$1]}"
  read -ra conda <<<"${from_conda[$1]:-}"
  echo "installing ${pip[*]}"
  if [ -d "$env/conda-meta" ] && [ ${#conda[@]} != 0 ]; then
    micromamba install -y -q -p "$env" -c conda-forge python=3.12 "${conda[@]}"
  fi
  PIP_ROOT_USER_ACTION=ignore "$env/bin/python" -m pip install -q --disable-pip-version-check "${pip[@]}"
  echo "$wanted" >>"$env/installed"
}

if [ "${1:-}" = --list ]; then
  xargs -n 1 <<<"${from_apt[$2]}"
  exit
fi

system_only=false
for task; do
  if [ "$task" = --system-only ]; then
    system_only=true
  elif [ -v "from_apt[$task]" ]; then
    read -ra packages <<<"${from_apt[$task]//$'\n'/ }"
    install_system "${packages[@]}"
    $system_only || [ ! -v "from_pip[$task]" ] || install_python "$task"
  else
    echo "expected a task (${!from_apt[*]}), got $task" >&2
    exit 2
  fi
done
