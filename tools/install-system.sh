#!/usr/bin/env bash
# Installs the programs that the tests drive, where they are missing.
set -euo pipefail

missing=()
need() { command -v "$1" >/dev/null || missing+=("${@:2}"); }
need node nodejs npm
[ -n "${CHROMIUM:-}" ] || command -v chromium-browser google-chrome >/dev/null || need chromium chromium fonts-dejavu-core
[ -n "${FIREFOX:-}" ] || command -v firefox >/dev/null || need firefox-esr firefox-esr
if [ "$(uname)" = Linux ]; then
  need Xvfb xvfb
  need xdotool xdotool
  need xclip xclip
  libraries=$(/sbin/ldconfig -p)
  for library in libGL.so.1:libgl1 libGLX_mesa.so.0:libglx-mesa0 libXcursor.so.1:libxcursor1 libXi.so.6:libxi6 \
    libXinerama.so.1:libxinerama1 libXrandr.so.2:libxrandr2; do
    [[ $libraries == *"${library%:*}"* ]] || missing+=("${library#*:}" libgl1-mesa-dri)
  done
fi
[ ${#missing[@]} -gt 0 ] || exit 0

if ! command -v apt-get >/dev/null; then
  echo "The tests need these, by their Debian names: ${missing[*]}" >&2
  exit 1
fi
as_root=()
[ "$(id -u)" = 0 ] || as_root=(sudo)
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
