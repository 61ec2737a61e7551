#!/usr/bin/env bash
# A script that never ends is stopped, however it resists, and the steps that it took are kept.
# shellcheck source=tests/support/shell.sh
source "$SOURCE/tests/support/shell.sh"

for loop in \
    "local function spin() while true do end end while true do xpcall(coroutine.wrap(spin), spin) end" \
    "string.find(('a'):rep(40), ('a*'):rep(40) .. 'b')"; do
    printf 'step()\n%s\n' "$loop" >loop.lua
    expect_exit 2 "loop.lua:2: the script ran for 5 s" run loop.lua --force
    expect_exit 0 "identical over 1 step" replay loop.trocar
done
