# shellcheck shell=bash
# conda_environment NAME PACKAGE... prints the folder of that environment, which it makes only once.
conda_environment() {
  local folder=$PWD/build-environments/$1
  if [ ! -e "$folder/complete" ]; then
    rm -rf "$folder"
    micromamba create -y -q -p "$folder" -c conda-forge "${@:2}" >&2 || exit
    touch "$folder/complete"
  fi
  echo "$folder"
}
