#!/usr/bin/env bash
# Cross-compiles the library for aarch64, and runs the C tests in an emulator. `make aarch64` runs
# this. The libraries for aarch64 are unpacked into the build folder, and not installed.
set -euo pipefail
cd "$(dirname "$0")/.."
build=$PWD/build-aarch64
sysroot=$build/sysroot

make_sysroot() {
  local apt=$build/apt libraries package link
  rm -rf "$apt" "$sysroot"
  mkdir -p "$apt"/{lists,archives}/partial "$sysroot"
  touch "$apt/status"
  local options=(-qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o "Dir::State=$apt"
    -o "Dir::State::status=$apt/status" -o "Dir::Cache=$apt" -o "APT::Sandbox::User=$(id -un)")
  mapfile -t libraries < <(tools/set_up.sh --list build | grep -e '-dev$')
  apt-get "${options[@]}" update
  apt-get "${options[@]}" install -y --download-only --no-install-recommends libstdc++6 "${libraries[@]}"
  for package in "$apt"/archives/*.deb; do dpkg-deb -x "$package" "$sysroot"; done
  find "$sysroot" -type l -lname '/*' | while read -r link; do
    ln -sfnr "$sysroot$(readlink "$link")" "$link"
  done
  [ -e "$sysroot/lib" ] || ln -s usr/lib "$sysroot/lib"
  rm -rf "$apt"
  touch "$sysroot/complete"
}

[ -e "$sysroot/complete" ] || make_sysroot
read -ra options <<<"${CMAKE_ARGS:-}"
cmake -S . -B "$build" -G Ninja --log-level=WARNING --toolchain cmake/aarch64.cmake \
  -DCMAKE_SYSROOT="$sysroot" -DFEEDLINE_TESTS=ON "${options[@]}"
cmake --build "$build" --target tests/c/all feedline_modules
ctest --test-dir "$build" --no-tests=error --output-on-failure -R '^c_'
