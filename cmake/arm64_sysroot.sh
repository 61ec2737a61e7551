#!/usr/bin/env bash
# Installs Debian's arm64 cross compiler and qemu, and unpacks the arm64 builds of the libraries that ./setup names into
# build-arm64-sysroot/. apt is given lists and a cache of its own, so the system's architectures stay as they are.
set -euo pipefail
cd "$(dirname "$0")/.."
sysroot=$PWD/build-arm64-sysroot

cmake/install_missing.sh "gcc-aarch64-linux-gnu:command -v aarch64-linux-gnu-gcc" \
    "libc6-dev-arm64-cross:test -f /usr/aarch64-linux-gnu/include/stdio.h" "qemu-user:command -v qemu-aarch64"

mapfile -t packages < <(sed -n '/^needs=(/,/^)/p' setup | grep -oP '"\Klib[^:]+-dev(?=:)')
# That file is written last, so a fetch that was stopped is done again.
if [[ -f $sysroot/packages.txt && $(<"$sysroot/packages.txt") == "${packages[*]}" ]]; then exit 0; fi

echo "Fetching for arm64: ${packages[*]}"
state=$(mktemp -d)
trap 'rm -rf "$state"' EXIT
chmod go+rx "$state" # apt downloads as a user of its own.
mkdir -p "$state/lists/partial" "$state/cache/archives/partial"
touch "$state/status"
apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Debug::NoLocking=true
    -o "Dir::State=$state" -o "Dir::State::status=$state/status" -o "Dir::Cache=$state/cache")
"${apt[@]}" update
"${apt[@]}" install --download-only --no-install-recommends libc6-dev "${packages[@]}"

rm -rf "$sysroot"
for package in "$state"/cache/archives/*.deb; do dpkg-deb --extract "$package" "$sysroot"; done
# An absolute link would lead out to this machine's own files.
find "$sysroot" -lname '/*' -print0 | while IFS= read -rd '' link; do
    ln -sfnr "$sysroot$(readlink "$link")" "$link"
done
echo "${packages[*]}" >"$sysroot/packages.txt"
