#!/usr/bin/env bash
# Starts a Slurm controller and two nodes on the loopback address, bakes a world and a folder, and kills a node in each.
set -euo pipefail
# shellcheck source=tests/cluster/kit.sh
source "$(dirname "$0")/kit.sh"

read -r controller_port port_a port_b < <(python3 -c '
import socket
print(*(taken.getsockname()[1] for taken in [socket.create_server(("127.0.0.1", 0)) for _ in range(3)]))')
export SLURM_CONF=$scratch/slurm.conf
cat >"$SLURM_CONF" <<END
ClusterName=navbake
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmctldPort=$controller_port
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthInfo=socket=$scratch/munge.socket
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
StateSaveLocation=$scratch/state
SlurmdSpoolDir=$scratch/spool_%n
SlurmctldPidFile=$scratch/controller.pid
SlurmdPidFile=$scratch/%n.pid
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
SlurmdTimeout=6
ReturnToService=2
NodeName=a NodeHostname=localhost NodeAddr=127.0.0.1 Port=$port_a CPUs=1
NodeName=b NodeHostname=localhost NodeAddr=127.0.0.1 Port=$port_b CPUs=1
PartitionName=bake Nodes=a,b Default=YES
END

declare -A daemons
start() {
    "${@:2}" >>"$1.log" 2>&1 &
    daemons[$1]=$!
    disown
}

# Prints the processes of this cluster's jobs on a node.
tasks_on() {
    { grep -slzxF "SLURM_CONF=$SLURM_CONF" /proc/[0-9]*/environ | xargs -r grep -slzx "SLURMD_NODENAME=$1" || true; } | cut -d / -f 3
}

# As in a power cut, the node's daemon, its supervisors of jobs and the jobs end at once, and tell nobody.
kill_node() {
    local tasks supervisors=() task parent
    mapfile -t tasks < <(tasks_on "$1")
    for task in "${tasks[@]}"; do
        parent=$(ps -o ppid= "$task" | tr -d ' ') || continue
        [[ $(ps -o comm= "$parent") != slurmstepd ]] || supervisors+=("$parent")
    done
    kill -KILL "${daemons[$1]}" "${supervisors[@]}" "${tasks[@]}" 2>/dev/null || true
    unset "daemons[$1]"
}

stop() {
    local name
    for name in "${!daemons[@]}"; do kill_node "$name"; done
}

is_idle() { [[ $(sinfo --noheader --format=%t --nodes="$1" 2>/dev/null) == idle ]]; }
start_node() { start "$1" slurmd -D -N "$1" && wait_for is_idle "$1"; }

mungekey --create --keyfile=munge.key
start munge munged --foreground --force --key-file=munge.key --socket="$scratch/munge.socket" \
    --pid-file=munge.pid --seed-file=munge.seed
wait_for test -S munge.socket
start controller slurmctld -D
start_node a

has_ended_on_b() { grep -qs '"node":"b"' "$1"/receipts/*.json; }
# A task that bakes has two processes. They are stopped, so that the bake cannot end before the node does.
pause_a_bake_on_b() {
    local tasks
    mapfile -t tasks < <(tasks_on b)
    ((${#tasks[@]} > 1)) || return
    kill -STOP "${tasks[@]}" 2>/dev/null || { kill -CONT "${tasks[@]}" 2>/dev/null; return 1; }
}

# run_and_kill_a_node PLAN FLAG... kills the node b while it bakes, once it has ended an earlier command.
run_and_kill_a_node() {
    start_node b
    navbake run "$@" --slurm --report "$1.json" &
    local run=$!
    wait_for has_ended_on_b "$1"
    wait_for pause_a_bake_on_b "$1"
    kill_node b
    wait "$run"
    python3 - "$1.json" <<'END'
import json, sys
report = json.load(open(sys.argv[1]))
assert report["failed"] == 0 and report["baked"] == len(report["commands"]), report
assert {command["node"] for command in report["commands"]} == {"a", "b"}, "both nodes must have baked"
assert any(command["attempts"] > 1 for command in report["commands"]), "the lost command must have run again"
END
}

write_world world 600 200
navbake bake world/*.obj --sector 150 --apart --jump-down 3 -o one_process --quiet
navbake plan world/*.obj --sector 150 --jump-down 3 -o sectors --plan "world's plan"
# The nodes need only the slices.
mv world assets
run_and_kill_a_node "world's plan" --tasks 8
same_blobs one_process sectors

write_assets assets
navbake batch assets -o one_batch --quiet >/dev/null
navbake plan assets -o baked --plan folder_plan
run_and_kill_a_node folder_plan
same_blobs one_batch baked
expect "a second run" "$(navbake run folder_plan --slurm | cut -d , -f 1)" "0 baked"

rm baked/level.nav
status=0
navbake run folder_plan --sbatch=--partition=none 2>refusal.txt || status=$?
expect "a refused submission" "$status $(grep -c 'invalid partition' refusal.txt)" "2 1"
