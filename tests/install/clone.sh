#!/usr/bin/env bash
# A clone of the last commit builds and installs as the manual says, and what it installs works once the clone is gone.
# shellcheck source=tests/support/shell.sh
source "$SOURCE/tests/support/shell.sh"

git clone --quiet --depth 1 "file://$SOURCE" clone
# Unoptimised, it builds several times as fast.
clone/setup -DTROCAR_CUDA=OFF -DTROCAR_TESTS=OFF -DCMAKE_C_FLAGS_RELEASE=-O0 >setup.txt 2>&1 || fail "$(cat setup.txt)"
cmake --install clone/build --prefix installed >/dev/null
[[ -z $(git -C clone status --porcelain) ]] || fail "the build has changed the clone"
rm -rf clone
if grep -rlF "$PWD/clone/" installed; then fail "those hold the clone's path"; fi

"$TROCAR" run sweeps/convergence --set resolution=4 -o expected.trocar
TROCAR=$PWD/installed/bin/trocar
expect_exit 0 "$(sqlite3 expected.trocar 'SELECT hash FROM ending')" run sweeps/convergence --set resolution=4
expect_exit 0 "block.png" render convergence.trocar --size 64x64 --colour strain -o block.png
node "$SOURCE/tests/install/studio.mjs"
