# shellcheck shell=bash
# Starts a Slurm of one node. The test that sources this is run again in namespaces of its own, so the daemons can be
# reached from nowhere else, and end when it does.
PATH=$PATH:/usr/sbin:/sbin
isolated=(unshare --net --uts --pid --fork --kill-child --mount-proc)
if [[ ${1:-} != --isolated ]]; then
    if ! type slurmctld slurmd sbatch munged ip >/dev/null || ! "${isolated[@]}" true; then
        echo "This test needs slurm-wlm, munge and iproute2, and to be run as root."
        exit 77
    fi
    exec "${isolated[@]}" bash "$0" --isolated
fi

start_cluster() {
    local home=$PWD/cluster
    mkdir -p "$home/state" "$home/spool"
    # Slurm resolves no address on a machine that has only 127.0.0.1.
    ip link set lo up
    ip address add 127.0.0.2/8 dev lo
    hostname localhost
    mungekey --create --keyfile "$home/munge.key"
    munged --force --key-file "$home/munge.key" --socket "$home/munge.socket" --pid-file "$home/munge.pid" \
        --log-file "$home/munge.log" --seed-file "$home/munge.seed"
    export SLURM_CONF=$home/slurm.conf
    cat >"$SLURM_CONF" <<CONF
ClusterName=test
SlurmctldHost=localhost
SlurmUser=root
AuthInfo=socket=$home/munge.socket
StateSaveLocation=$home/state
SlurmdSpoolDir=$home/spool
SlurmctldPidFile=$home/slurmctld.pid
SlurmdPidFile=$home/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
MaxArraySize=100
NodeName=localhost CPUs=16
PartitionName=main Nodes=localhost Default=YES State=UP
CONF
    slurmctld -D >"$home/slurmctld.log" 2>&1 &
    slurmd -D >"$home/slurmd.log" 2>&1 &
    await is_node_idle
}

is_node_idle() { [[ $(sinfo --noheader --format=%t 2>/dev/null) == idle ]]; }
is_queue_empty() { [[ -z $(squeue --noheader) ]]; }
