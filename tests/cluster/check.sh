#!/usr/bin/env bash
# Tests the Slurm backend on real daemons: sudo tests/cluster/check.sh [SCENARIO...]
set -euo pipefail

here=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
if [[ ${1:-} != --inside ]]; then
    exec "$here/with_slurm.sh" "$here/check.sh" --inside "$@"
fi
shift
cli=$here/../../build/bin/edgewise-cli
work=$(dirname "$SLURM_CONF")/work

fail() {
    echo "FAILED: $*" >&2
    tail -n 20 ./*.err ./*-jobs/log-* "$work"/../slurm*.log >&2 || true
    exit 1
}

# await WHAT COMMAND...
await() {
    for _ in {1..600}; do
        "${@:2}" && return
        sleep 0.5
    done
    fail "waited in vain for $1"
}

queue_is_empty() { [[ -z $(squeue --noheader) ]]; }
slurm_has_forgotten() { [[ -z $(squeue --noheader --states=all) ]]; }
has_lines() { [[ -f $2 && $(wc -l <"$2") -ge $1 ]]; }
expect() { grep -q -- "$1" "$2" || fail "no '$1' in $2: $(cat "$2")"; }

# Every column of a CSV but those that measure the machine.
numbers() {
    python3 -c 'import csv, re, sys
for row in csv.DictReader(open(sys.argv[1])):
    print({name: value for name, value in row.items() if not re.search("seconds|megabytes|threads", name)})' "$1"
}

# ends_with STATUS COMMAND...
ends_with() {
    local status=0
    "${@:2}" || status=$?
    ((status == $1)) || fail "the exit status is $status and not $1"
}

on_cluster() { "$cli" run e.toml --allow-commands --format csv --project p.edgewise --backend slurm "$@" >got.csv 2>run.err; }

# Sets `coordinator`. A shell would start it deaf to Ctrl-C.
in_background() {
    env --default-signal=INT "$cli" run e.toml --allow-commands --format csv --project p.edgewise --backend slurm "$@" \
        >got.csv 2>run.err &
    coordinator=$!
}

equals_a_local_run() {
    "$cli" run e.toml --allow-commands --format csv >local.csv 2>local.err
    expect ',ok,' got.csv
    diff <(numbers local.csv) <(numbers got.csv) >diff.err || fail "the results differ from a local run's"
    [[ ! -e p.edgewise-jobs ]] || fail "the shared folder is left"
}

# own_method REPEATS SHELL: a program that notes its start, runs SHELL, and scores pairs by their degrees.
own_method() {
    cat >mine.sh <<SCRIPT
echo "\${SLURM_JOB_ID:-}" >>starts
$2
awk 'NR == FNR { d[\$1]++; d[\$2]++; next } { print d[\$1] * d[\$2] }' "\$1" "\$2" >"\$3"
SCRIPT
    cat >e.toml <<TOML
network = 'builtin:karate'
repeats = $1
method = [{id = 'mine', command = 'sh mine.sh {graph} {pairs} {output}', output = 'pair-scores'}]
TOML
}
gate='until [ -e open ]; do sleep 0.2; done'

arrays() {
    local folder="a b 'c' \$(touch run) %j;"
    mkdir "$folder"
    own_method 7 :
    sed -i "s/^method = \[/dimension = 8\n&'jaccard', 'node2vec', /" e.toml
    on_cluster --slurm-partition usual --slurm-account lab --slurm-time 10 --slurm-memory 1G --slurm-folder "$folder"
    [[ $(grep -c '^Submitted' run.err) == 3 ]] || fail "8 tasks did not go in arrays of 3, 3 and 2"
    [[ -z $(ls -A "$folder") && ! -e run ]] || fail "the folder's name was not taken as it is"
    equals_a_local_run
}

typed() {
    cat >e.toml <<'TOML'
network = 'builtin:bibliography,nodes=300,links=1500'
task = ['node-classification', 'typed-link-prediction']
method = ['transe', {id = 'deepwalk', walks = 2}]
dimension = 8
repeats = 1
TOML
    on_cluster --slurm-cores 2
    equals_a_local_run
}

detach() {
    own_method 2 "$gate"
    sed -i "s/{output}'/{output} {x}', grid = {x = [1, 2]}/; s/^method = \[/tune = true\ndimension = 4\n&{id = 'node2vec', grid = {walks = [2], window = [3], q = [1]}}, /" e.toml
    ends_with 3 on_cluster --detach
    expect 'still on the cluster' got.csv
    ends_with 3 on_cluster --detach
    ! grep -q Submitted run.err || fail "the second run submitted again"
    touch open
    await "the final jobs" slurm_has_forgotten
    on_cluster --detach
    [[ $(wc -l <starts) == 6 ]] || fail "4 trials and 2 final jobs started $(wc -l <starts) times"
    equals_a_local_run
}

hang_up() {
    own_method 2 "$gate"
    for signal in HUP KILL; do
        in_background
        await "the jobs to start" has_lines 2 starts
        sleep 1
        kill -s "$signal" "$coordinator"
        wait "$coordinator" 2>/dev/null || true
    done
    touch open
    on_cluster
    [[ $(wc -l <starts) == 2 ]] || fail "a job ran twice"
    equals_a_local_run
}

requeue() {
    own_method 1 "$gate"
    in_background
    await "the job to start" has_lines 1 starts
    scontrol requeue "$(cat starts)"
    await "the job to start again" has_lines 2 starts
    touch open
    wait "$coordinator"
    [[ $(grep -c '^Submitted' run.err) == 1 ]] || fail "a requeued job was submitted again"
    equals_a_local_run
}

preempt() {
    own_method 1 "$gate"
    in_background
    await "the job to start" has_lines 1 starts
    sbatch --quiet --partition=urgent --cpus-per-task=2 --output=/dev/null --wrap=true
    await "the job to start again" has_lines 2 starts
    touch open
    wait "$coordinator"
    [[ $(grep -c '^Submitted' run.err) == 2 ]] || fail "the pre-empted job was not submitted again"
    equals_a_local_run
}

cancel() {
    own_method 5 "$gate"
    in_background
    await "the jobs to start" has_lines 2 starts
    kill -s INT "$coordinator"
    ends_with 130 wait "$coordinator"
    await "the jobs to end" queue_is_empty
    touch open
    on_cluster
    equals_a_local_run
}

refusal() {
    own_method 1 :
    ends_with 2 on_cluster --slurm-partition absent
    expect 'Invalid partition name' run.err
    in_background --slurm-time 2-0
    await "the reason" grep -q 'waits: PartitionTimeLimit' run.err
    kill -s INT "$coordinator"
    ends_with 130 wait "$coordinator"
}

full_folder() {
    own_method 2 :
    mkdir small
    mount -t tmpfs -o size=4k tmpfs small
    ends_with 2 on_cluster --slurm-folder small
    expect 'No space left on device. Make room' run.err
    mount -o remount,ro small
    ends_with 2 on_cluster --slurm-folder small
    expect 'Read-only file system. Choose another shared folder' run.err
    umount small
    on_cluster
    equals_a_local_run
}

memory_limit() {
    own_method 1 "python3 -c 'import time; held = b\"x\" * 500_000_000; time.sleep(600)'"
    ends_with 1 on_cluster --slurm-memory 200M
    expect ',failed,"Slurm stopped the job at its memory limit' got.csv
}

# Collected after Slurm has forgotten the task, so that only its log can tell.
time_limit() {
    own_method 1 "$gate"
    ends_with 3 on_cluster --slurm-time 1 --detach
    await "the time limit" slurm_has_forgotten
    ends_with 1 on_cluster --detach
    expect ',timeout,"Slurm stopped the job at its time limit' got.csv
    touch open
    on_cluster
    equals_a_local_run
}

(($# > 0)) || set -- arrays typed detach hang_up requeue preempt cancel refusal full_folder memory_limit time_limit
for scenario in "$@"; do
    mkdir -p "$work/$scenario"
    cd "$work/$scenario"
    trap 'fail "$scenario: $BASH_COMMAND"' ERR
    set -E
    "$scenario"
    await "the queue to empty" queue_is_empty
    echo "passed: $scenario"
done
