#!/usr/bin/env bash
# with_slurm.sh COMMAND...: runs the command beside a one-node Slurm cluster of its own. Needs root.
#
# The daemons live in new namespaces, whose only network is loopback and whose processes all end with the command. Their
# settings, key, sockets and state are in a temporary folder, so a Slurm or munge on this machine is left alone.
set -euo pipefail

if ((EUID != 0)); then
    echo "This needs root, as slurmd does." >&2
    exit 2
fi
for program in munged mungekey slurmctld slurmd sbatch ip unshare; do
    if ! command -v "$program" >/dev/null; then
        echo "$program is missing: ./run install munge slurmctld slurmd slurm-client iproute2" >&2
        exit 2
    fi
done

if (($$ != 1)); then
    home=$(mktemp -d /tmp/edgewise-slurm-XXXXXX) # short, since sockets lie in it
    trap 'rm -rf "$home"' EXIT
    SLURM_CONF=$home/slurm.conf unshare --net --uts --pid --mount-proc --fork --kill-child "${BASH_SOURCE[0]}" "$@"
    exit
fi

home=$(dirname "$SLURM_CONF")
chmod 755 "$home"
mkdir "$home/state" "$home/spool"
hostname localhost
ip link set lo up
ip address add 127.0.0.2/8 dev lo # with 127.0.0.1 alone, getaddrinfo() takes the machine to have no IPv4

cat >"$SLURM_CONF" <<CONF
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
AuthInfo=socket=$home/munge.socket,cred_expire=5
StateSaveLocation=$home/state
SlurmdSpoolDir=$home/spool
SlurmctldPidFile=$home/slurmctld.pid
SlurmdPidFile=$home/slurmd.pid
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
DefMemPerCPU=1000
SchedulerParameters=batch_sched_delay=0,sched_interval=2
SlurmdParameters=config_overrides
JobAcctGatherType=jobacct_gather/linux
JobAcctGatherFrequency=task=1
JobAcctGatherParams=OverMemoryKill
PreemptType=preempt/partition_prio
PreemptMode=CANCEL
MaxArraySize=3
MinJobAge=10
KillWait=5
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2 RealMemory=4000
PartitionName=usual Nodes=localhost Default=YES MaxTime=60 PriorityTier=1
PartitionName=urgent Nodes=localhost PriorityTier=2 PreemptMode=OFF
CONF

mungekey --create --keyfile "$home/munge.key"
munged --key-file "$home/munge.key" --socket "$home/munge.socket" --pid-file "$home/munged.pid" \
    --log-file "$home/munged.log" --seed-file "$home/munged.seed"
slurmctld -D >"$home/slurmctld.log" 2>&1 &
slurmd -D -N localhost >"$home/slurmd.log" 2>&1 &

for _ in {1..60}; do
    if [[ $(sinfo --noheader --partition=usual --format=%T 2>/dev/null) == idle ]]; then
        "$@"
        exit
    fi
    sleep 1
done
echo "Slurm did not start." >&2
tail "$home"/*.log >&2
exit 1
