#!/usr/bin/env bash
# A search that is interrupted or killed leaves nothing running, and the same command goes on from where it was.
# shellcheck source=tests/bisect/repository.sh
source "$SOURCE/tests/bisect/repository.sh"
record plain.trocar

# While the file `hold` is there, the planted revision stays in its replay, with its process id in `held`.
revision start
for i in 1 2 3 4; do revision "early$i"; done
# shellcheck disable=SC2016 # It is for the stand-in to expand.
revision planted young=1900 'while [[ -e $WORLDS/hold ]]; do echo $$ >"$WORLDS/held" && sleep 0.05; done'
revision end young=1900

start_and_hold() {
    rm -f worlds/held
    touch worlds/hold
    "$TROCAR" bisect plain.trocar --repo repo --good start >first.txt 2>&1 &
    search=$!
    until [[ -s worlds/held ]]; do kill -0 $search && sleep 0.05; done
}

start_and_hold
until held=$(<worlds/held) && [[ -n $held ]]; do :; done
kill -INT $search
status=0
wait $search || status=$?
[[ $status == 130 ]] || fail "Ctrl-C gave status $status"
! kill -0 "$held" 2>/dev/null || fail "the replay is still running"
rm worlds/hold worlds/*.log
# As a checkout that was cut short leaves them.
for tree in cache/trocar/bisect/*/source; do touch "$tree/stray" "$tree.index.lock"; done
rm cache/trocar/bisect/*/programs/"$(id_of 'planted^{tree}')"
expect_culprit planted plain.trocar --good start
grep "good (from before)" err.txt || fail "no verdict was remembered"
[[ ! -e worlds/early3.log ]] || fail "a revision was tested twice"

# The next search waits for what a killed one left running.
start_and_hold
! grep "from before" first.txt || fail "a search that had ended was taken up"
kill -KILL $search
wait $search || true
"$TROCAR" bisect plain.trocar --repo repo --good start >second.txt 2>&1 &
until grep -s "waiting for another" second.txt; do kill -0 $! && sleep 0.05; done
rm worlds/hold
wait $!
grep "$(id_of planted) is the first bad commit" second.txt
