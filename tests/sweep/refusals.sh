#!/usr/bin/env bash
# A sweep that is refused costs no result, and one run's trouble costs no other run.
# shellcheck source=tests/support/shell.sh
source "$SOURCE/tests/support/shell.sh"
cat >box.lua <<'LUA'
tissue{ box = {0.02, 0.02, 0.02}, resolution = 2, young = param("young", 5e3), blueprint = param("blueprint", "") }
step()
LUA
grid=(sweep box.lua --set "young=3e3,5e3" -o runs)
"$TROCAR" "${grid[@]}"
cp runs/results.csv kept.csv

missing=$("$TROCAR" backends --json | jq -r '[.backends[] | select(.usable | not)][0].name')
expect_exit 125 "cannot run here" "${grid[@]}" --force --backend "$missing"
mkdir programs
printf '#!/bin/sh\necho "MaxArraySize = 100"\n' >programs/scontrol
printf '#!/bin/sh\necho "no such partition" >&2\nexit 1\n' >programs/sbatch
printf '#!/bin/sh\n' >programs/squeue
chmod +x programs/*
PATH=$PWD/programs:$PATH
expect_exit 2 "no such partition" "${grid[@]}" --force --slurm
expect_exit 2 "none of its runs is in this grid" sweep box.lua --gather -o runs
expect_exit 2 "no sweep there" sweep box.lua --gather -o rnus
cmp runs/results.csv kept.csv
expect_exit 0 "" "${grid[@]}" --json
expect_json ".reused == 2"

expect_exit 2 "" sweep box.lua --set blueprint=no/a.blueprint,b.blueprint -o baked --jobs 1 --json
expect_json ".failed == 1 and .ok == 1"
