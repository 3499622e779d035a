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

# Being listed is not enough: a package from the backports may need more than apt takes from there.
is_offered() {
  apt-get install --simulate --no-remove --no-install-recommends "$1" &>/dev/null
}

# list_missing GROUP…
list_missing() {
  local package optional
  while read -r package optional; do
    if ! is_installed "$package" && { [[ -z $optional ]] || is_offered "$package"; }; then
      echo "$package"
    fi
  done < <(list_packages "$@")
}

# install_packages GROUP…: asks for root only if something is missing.
install_packages() {
  local missing apt=(env DEBIAN_FRONTEND=noninteractive apt-get)

  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    say "this system has no apt. If the build fails, install its equivalents of these Debian" \
      "packages: $(list_packages "$@" | paste -sd ' ')"
    return
  fi
  mapfile -t missing < <(list_missing "$@")
  ((${#missing[@]} > 0)) || return 0

  if ((EUID != 0)); then
    command -v sudo >/dev/null || die "as root, run: apt-get install ${missing[*]}"
    apt=(sudo "${apt[@]}")
  fi
  say "installing ${missing[*]}"
  # One unreachable source fails the update, though the others may be all that is needed.
  "${apt[@]}" update -qq || say "could not update every package list; trying to go on"
  mapfile -t missing < <(list_missing "$@")
  "${apt[@]}" install -qq --yes --no-install-recommends -o DPkg::Lock::Timeout=300 \
    "${missing[@]}" ||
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
