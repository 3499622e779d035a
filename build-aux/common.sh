# SPDX-License-Identifier: GPL-3.0-or-later
# shellcheck shell=bash
#
# What the commands in this folder share.

root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")

say() {
  printf '%s: %s\n' "${0##*/}" "$*" >&2
}

die() {
  say "$@"
  exit 1
}

# list_packages GROUP…
list_packages() {
  local group
  for group; do
    sed -n "/^\[$group\]/,/^\$/ { /^[a-z]/p }" "$root/build-aux/packages.txt"
  done
}

is_installed() {
  dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed
}

# install_packages GROUP…: asks for root only if something is missing.
install_packages() {
  local package packages missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get)
  mapfile -t packages < <(list_packages "$@")

  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    say "this system has no apt. If the build fails, install its equivalents of these Debian" \
      "packages: ${packages[*]}"
    return
  fi
  for package in "${packages[@]}"; do
    is_installed "$package" || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  if ((EUID != 0)); then
    command -v sudo >/dev/null || die "as root, run: apt-get install ${missing[*]}"
    apt=(sudo "${apt[@]}")
  fi
  say "installing ${missing[*]}"
  # One unreachable source fails the update, though the others may be all that is needed.
  "${apt[@]}" update -qq || say "could not update every package list; trying to go on"
  "${apt[@]}" install -qq --yes --no-install-recommends "${missing[@]}" ||
    die "could not install the packages. Halation needs Debian 12, Ubuntu 24.04 or later."
}

# configure FOLDER OPTION…: sets a build folder up, or changes its options.
configure() {
  local folder=$1 output again=()
  shift
  [[ ! -f $folder/build.ninja ]] || again=(--reconfigure)
  output=$(meson setup "${again[@]}" "$@" "$folder" "$root" 2>&1) || {
    echo "$output" >&2
    return 1
  }
}
