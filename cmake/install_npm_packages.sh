#!/usr/bin/env bash
# Installs the packages that package-lock.json pins, unless they are there. The argument is --omit=dev for only what the
# build needs, or --include=dev for the linters and the browser's driver too.
set -euo pipefail
cd "$(dirname "$0")/.."
npm ls "$1" >/dev/null 2>&1 || npm ci "$1" --ignore-scripts --no-audit --no-fund
