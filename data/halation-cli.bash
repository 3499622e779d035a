# SPDX-License-Identifier: GPL-3.0-or-later
# shellcheck shell=bash
#
# Bash completion for halation-cli. Commands, options, steps and parameters are read from the
# program's own help, so that a new one needs no change here.

_halation_ask() {
  LC_ALL=C.UTF-8 LANGUAGE='' "$program" "$@" 2>/dev/null
}

# Offers those words on standard input that begin with what has been typed.
_halation_offer() {
  mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -W "$(cat)" -- "$cur")
}

# _halation_offer_values FORM: for a form such as FILE, 1..100 or same|expand|crop.
_halation_offer_values() {
  case $1 in
    DIR) _filedir -d ;;
    FILE) _filedir ;;
    F.cl) _filedir '@(cl|cu|cuh)' ;;
    F.cube) _filedir cube ;;
    *'|'*) _halation_offer < <(tr '|' '\n' <<<"$1" | grep -v '^[A-Z]') ;;
  esac
}

# The program lists its looks, the user's among them, when it is asked for one that it lacks.
_halation_offer_looks() {
  _halation_offer < <(LC_ALL=C.UTF-8 LANGUAGE='' "$program" bench /dev/null --look / 2>&1 |
    sed -n 's/.*The looks are: //p' | tr -d ,)
}

# Offers the steps, and the parameters of the last one on the line.
_halation_offer_steps() {
  local steps names word parameters=''
  steps=$(_halation_ask steps)
  names=$(sed -n 's/^\([a-z-]*\): .*/\1/p' <<<"$steps")
  for word in "${arguments[@]:2}"; do
    grep -qxF -- "$word" <<<"$names" || continue
    parameters=$(sed -n "/^$word: /,/^[^ ]/ s/^  \([a-z-]*=\)/\1/p" <<<"$steps")
    parameters+=$'\nenabled=true true|false'
  done

  if [[ $cur == *=* ]]; then
    word=${cur%%=*} cur=${cur#*=}
    _halation_offer_values "$(awk -F '=| +' -v name="$word" \
      '$1 == name { print $2 ~ /^F\./ ? $2 : $3 }' <<<"$parameters")"
  else
    _halation_offer < <(echo "$names" && grep -o '^[a-z-]*=' <<<"$parameters")
  fi
}

_halation_cli() {
  local cur prev words cword program help options usage i arguments=()
  _init_completion -n = || return
  program=${words[0]/#\~\//$HOME/}

  if ((cword == 1)); then
    _halation_offer < <(_halation_ask --help | awk '/^  [a-z]/ { print $1 }')
    _halation_offer <<<'--help --version'
    return
  fi

  help=$(_halation_ask "${words[1]}" --help) || return
  options=$(grep -o -- '  --[^ ]*' <<<"$help" | tr -d ' ')
  for ((i = 1; i < cword; i++)); do
    [[ ${words[i]} == -* || ${words[i - 1]} == --* && $options == *"${words[i - 1]}="* ]] ||
      arguments+=("${words[i]}")
  done
  # The arguments as the usage line names them, the command first.
  read -ra usage < <(sed -n '2 s/^[^]]*] //p' <<<"$help")

  if [[ $cur == --*=* ]]; then
    prev=${cur%%=*} cur=${cur#*=}
  fi
  if [[ $prev == --look ]]; then
    _halation_offer_looks
  elif [[ $prev == --* && $options == *"$prev="* ]]; then
    _halation_offer_values "$(awk -F = -v name="$prev" '$1 == name { print $2 }' <<<"$options")"
  elif [[ $cur == -* ]]; then
    _halation_offer < <(cut -d = -f 1 <<<"$options" && echo --help)
  elif [[ ${usage[-1]} == *STEP* ]] && ((${#arguments[@]} >= ${#usage[@]} - 1)); then
    _halation_offer_steps
  elif ((${#usage[@]} > 1)); then
    _filedir
  fi
  [[ ${COMPREPLY[0]-} != *= ]] || compopt -o nospace 2>/dev/null
  return 0
}

complete -F _halation_cli halation-cli
