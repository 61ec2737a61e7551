#!/usr/bin/env bash
# Sweeps on a real Slurm give the rows that local ones do, and survive being stopped.
# shellcheck source=tests/sweep/cluster.sh
source "$SOURCE/tests/sweep/cluster.sh"
# shellcheck source=tests/sweep/support.sh
source "$SOURCE/tests/sweep/support.sh"
start_cluster

grid=(drop.lua --set "young=2e3,4e3,6e3,8e3,1e4" --set "steps=3,6" --seeds 1..10)
expect_exit 0 "100 tasks of 1 run" sweep "${grid[@]}" -o hundred --slurm --json
expect_json '.runs == 100 and .ran == 100 and .ok == 100'
[[ $(squeue --noheader --array --states=COMPLETED --jobs "$(jq .job out.txt)" | wc -l) == 100 ]] ||
    fail "Slurm did not complete 100 tasks"
expect_exit 0 "$(jq -r .hash out.txt)" sweep "${grid[@]}" -o local
expect_same_rows local hundred
expect_sql hundred "SELECT count(DISTINCT hash) FROM runs" 100

# Past the cluster's limit on an array, tasks share the runs. This one is held, to be looked at and cancelled.
expect_exit 0 "100 tasks of up to 2 runs" sweep drop.lua --seeds 1..150 -o held --slurm --no-wait --sbatch --hold --json
job=$(jq .job out.txt)
expect_exit 2 "is still running a sweep in this folder" sweep drop.lua --seeds 1..150 -o held
expect_exit 0 "150 pending" sweep drop.lua --seeds 1..150 -o held --gather
scancel "$job"
expect_exit 2 "Invalid partition" sweep drop.lua -o held --slurm --sbatch '--partition=none'
expect_exit 2 "cannot take --array" sweep drop.lua -o held --slurm --sbatch '--array=1-2'

# Values stay out of the job script, and the folder's name is only a name there.
# shellcheck disable=SC2016
folder='it'\''s 100%j $(touch ran) "a\b"'
expect_exit 0 "15 ok" sweep drop.lua --set "label=$awkward_list" -o "$folder" --slurm --tasks 2
expect_awkward_values "$folder"
grep -e SBATCH -e DROP "$folder/slurm/job.sh" && fail "a value is in the job script"
[[ -f $folder/slurm/log.txt ]] || fail "Slurm's log went astray"

# Only what failed goes back to Slurm.
write_tetrahedron small.obj 0.02
expect_exit 2 "1 ok, 1 failed" sweep drop.lua --set mesh=small,large -o meshes --slurm
write_tetrahedron large.obj 0.03
expect_exit 0 "1 task of 1 run" sweep drop.lua --set mesh=small,large -o meshes --slurm

# On a full disk, a job that is waiting is still seen, and one that runs loses nothing.
mkdir disk
mount -t tmpfs -o size=2m none disk
expect_exit 0 "1 ok" sweep drop.lua -o disk
list_results disk >before.txt
expect_exit 0 "" sweep drop.lua --seeds 0..2 -o disk --slurm --no-wait --sbatch --hold --json
job=$(jq .job out.txt)
cat /dev/zero >disk/filler 2>/dev/null && fail "the disk has no end"
expect_exit 2 "is still running a sweep in this folder" sweep drop.lua --seeds 0..2 -o disk
scontrol release "$job"
await is_queue_empty
expect_exit 2 "No space left on device" sweep drop.lua --seeds 0..2 -o disk --slurm
expect_sql disk "SELECT status FROM runs" "ok pending pending"
rm disk/filler
expect_exit 0 "3 runs (1 reused): 3 ok" sweep drop.lua --seeds 0..2 -o disk --slurm
expect_kept before.txt disk
umount disk

# One task does two quick runs, and then one that goes on until it is stopped, or reaches --max-time.
stuck=(drop.lua --set "steps=2,3,100000000,4")
start_stuck() {
    "$TROCAR" sweep "${stuck[@]}" --max-time 1e6 -o "$1" --slurm --tasks 1 >stuck.txt 2>&1 &
    sweep=$!
    await has_files 3 "$1" run.trocar
    list_results "$1" >before.txt
}
expect_resumed() {
    expect_sql "$1" "SELECT status FROM runs" "ok ok pending pending"
    expect_exit 2 "2 tasks of 1 run" sweep "${stuck[@]}" --max-time 1 -o "$1" --slurm
    expect_kept before.txt "$1"
    expect_same_rows whole "$1"
}
expect_exit 2 "3 ok, 1 failed" sweep "${stuck[@]}" --max-time 1 -o whole

start_stuck cancelled
scancel --name "$(jq -r .job_name cancelled/slurm/plan.json)"
expect_end "$sweep" 2
grep -q "2 of the runs unfinished: it was cancelled" stuck.txt || fail "$(cat stuck.txt)"
grep -q "log.txt begins: .*CANCELLED" stuck.txt || fail "$(cat stuck.txt)"
expect_resumed cancelled

start_stuck interrupted
kill -INT "$sweep"
expect_end "$sweep" 130
is_queue_empty || fail "Ctrl-C left the job running"
expect_resumed interrupted

# A job outlives the command that submitted it, and the next command waits for it in place of submitting another.
"$TROCAR" sweep drop.lua --seeds 1,2 -o killed --slurm --sbatch --hold >killed.txt 2>&1 &
await grep -qs "2 tasks of 1 run" killed.txt
kill -KILL $!
expect_end $! 137
"$TROCAR" sweep drop.lua --seeds 1,2 -o killed --slurm >next.txt 2>&1 &
await grep -qs "waiting for Slurm job" next.txt
scontrol release "$(grep -oP 'Slurm job \K[0-9]+' killed.txt)"
expect_end $! 0
grep -q "2 runs (2 reused): 2 ok" next.txt || fail "$(cat next.txt)"
