#!/usr/bin/env bash
# Each argument is PACKAGE:TEST, a Debian package and a command that succeeds if it is there. Installs the others.
set -euo pipefail

missing=()
for need in "$@"; do
    bash -c "${need#*:}" >/dev/null 2>&1 || missing+=("${need%%:*}")
done
((${#missing[@]} > 0)) || exit 0

as_root=()
((EUID == 0)) || as_root=(sudo)
if ! command -v apt-get >/dev/null || ! command -v "${as_root[0]:-apt-get}" >/dev/null; then
    echo "Install these Debian packages, or your system's equivalents, and try again: ${missing[*]}" >&2
    exit 2
fi
echo "Installing ${missing[*]}"
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq -o DPkg::Lock::Timeout=600 "${missing[@]}"
