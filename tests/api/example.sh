#!/usr/bin/env bash
# example.sh PROGRAM: the C example runs, and the same scene in Lua has the same hash.
# shellcheck source=tests/support/shell.sh
source "$SOURCE/tests/support/shell.sh"

"$1" from-c.trocar
cat >press.lua <<'LUA'
tissue{ box = {0.06, 0.03, 0.06}, at = {0, -0.015, 0}, resolution = 12 }:pin{ min = {-1, -1, -1}, max = {1, -0.03, 1} }
probe{ sphere = 0.012, at = {0, 0.012, 0} }:move{ by = {0, -0.005, 0}, time = 0.3 }
settle{ timeout = 5 }
LUA
expect_exit 0 "$(sqlite3 from-c.trocar 'SELECT hash FROM ending')" run press.lua
