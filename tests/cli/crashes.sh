#!/usr/bin/env bash
# A run that is killed, interrupted or out of disk leaves a recording that replays.
# shellcheck source=tests/support/shell.sh
source "$SOURCE/tests/support/shell.sh"

cat >long.lua <<'LUA'
local body = tissue{ box = {0.04, 0.02, 0.04}, resolution = 5, sleep = false }
local pin = body:pin{ min = {-1, -1, -1}, max = {1, -0.0099, 1} }
for step = 1, 200000 do
  pin:move{ to = {0.002 * math.sin(step / 10), -0.01, 0} }
  print(step)
end
LUA

# stop_with SIGNAL FILE: sets `status`, and `reached` to the last step that the script saw.
stop_with() {
    : >steps.txt
    "$TROCAR" run long.lua -o "$2" >steps.txt &
    local process=$!
    until [[ $(wc -l <steps.txt) -gt 300 ]]; do
        kill -0 "$process"
        sleep 0.02
    done
    kill "-$1" "$process"
    status=0
    wait "$process" || status=$?
    reached=$(tail -n 1 steps.txt)
}

stop_with KILL killed.trocar
expect_exit 0 "unfinished" replay killed.trocar --json
expect_json ".identical and (.finished | not) and .steps >= $reached - 60"
expect_exit 0 "unfinished" info killed.trocar

# Steps are committed while the script is busy with something else.
echo "wait(0.5) while true do end" >busy.lua
"$TROCAR" run busy.lua 2>/dev/null &
until [[ $("$TROCAR" info busy.trocar --json 2>/dev/null | jq .steps) == 30 ]]; do sleep 0.05; done
kill -KILL $!
wait $! || true
expect_exit 0 "unfinished" replay busy.trocar

# What the killed run left beside its file must not leak into a new one.
echo "step()" >short.lua
expect_exit 0 "1 step" run short.lua -o killed.trocar --force
expect_exit 0 "identical over 1 step" replay killed.trocar

stop_with INT interrupted.trocar
[[ $status == 130 && ! -e interrupted.trocar-wal ]] || fail "Ctrl-C gave status $status"
expect_exit 0 "identical" replay interrupted.trocar --json
expect_json ".identical and .finished and .steps >= $reached"
expect_exit 0 "interrupted" info interrupted.trocar

# A limit on file size fails writes as a full disk does.
for kibibytes in 120 170 400; do
    (
        ulimit -f "$kibibytes"
        expect_exit 2 "cannot write the recording" run long.lua -o "full-$kibibytes.trocar"
    )
    reached=$(tail -n 1 out.txt)
    expect_exit 0 "unfinished" replay "full-$kibibytes.trocar" --json
    expect_json ".identical and (.finished | not) and .steps >= $reached - 60"
done
