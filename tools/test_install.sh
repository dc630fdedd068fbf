#!/usr/bin/env bash
# Installs a finished build to a temporary prefix, builds the examples against it, and runs them.
set -euo pipefail
build=$(realpath "${1:?usage: tools/test_install.sh BUILD_DIR}")
root=$(realpath "$(dirname "$0")/..")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cached() { sed -n "s/^$1:[A-Z]*=//p" "$build/CMakeCache.txt"; }
expect() { diff -u --label expected --label got <(printf '%s\n' "$1") -; }

# The package must work from wherever it is moved to.
cmake --install "$build" --prefix "$work/staged" >/dev/null
mv "$work/staged" "$work/prefix"
if grep -rE "$root|$build|INTERFACE_LINK_LIBRARIES|find_dependency" "$work/prefix" --include='*.cmake' ||
  grep -rE '#include [<"](fmt/|hwy/|Python)' "$work/prefix/include" ||
  grep -rE '#include [<"]cuda' "$work/prefix/include" --exclude-dir=dali; then
  echo "the lines above make users depend on the build or on a private library" >&2
  exit 1
fi
# As DALI's does, this header brings in CUDA's where there is one. It must also do without.
cc -fsyntax-only -nostdinc -ffreestanding -isystem "$(cc -print-file-name=include)" \
  -I "$work/prefix/include" -x c "$work"/prefix/include/dali/*.h

sanitize=$(cached FEEDLINE_SANITIZE)
flags=(-Wall -Wextra -Wno-missing-field-initializers -Werror ${sanitize:+"-fsanitize=$sanitize"})
CC=$(cached CMAKE_C_COMPILER) CXX=$(cached CMAKE_CXX_COMPILER)
export CC CXX CFLAGS="${flags[*]}" CXXFLAGS="${flags[*]}"
for example in c cpp plugin; do
  echo "building examples/$example"
  cmake -S "$root/examples/$example" -B "$work/$example" -G "$(cached CMAKE_GENERATOR)" \
    -DCMAKE_PREFIX_PATH="$work/prefix" >/dev/null
  cmake --build "$work/$example"
done

"$work/c/feed_and_run" | expect $'image 0: 3 2 1\nimage 1: 5 4'
"$work/cpp/flip_fed" | expect $'2 1\n2 1'

# One picture of two pixels, and one file that is no picture.
mkdir -p "$work/images/class"
base64 -d >"$work/images/class/good.png" <<<\
  iVBORw0KGgoAAAANSUhEUgAAAAIAAAABCAIAAAB7QOjdAAAAD0lEQVR4nGPkEpGTk5MDAAHaAJjUg27pAAAAAElFTkSuQmCC
echo text >"$work/images/class/bad.png"
"$work/cpp/load_images" "$work/images" |
  expect $'float32 (1, 3, 224, 224)\n'"skipped $work/images/class/bad.png"

# The library also serves a compiler that is called by hand.
libdir=$work/prefix/$(cached CMAKE_INSTALL_LIBDIR)
"$CC" -std=c99 -Wpedantic "${flags[@]}" -I"$work/prefix/include" "$root/tests/c/plugin_host.c" \
  -L"$libdir" -Wl,-rpath,"$libdir" -lfeedline -o "$work/plugin_host"
"$work/plugin_host" "$work/plugin/libexample_plugin.so"
echo "the installed package works"
