#!/bin/sh
# Runs the scripts for proofs, tuning and studies under a Slurm of its own. That lives in namespaces
# with no network but loopback, and ends with them. It needs root, and svmip and cbc on PATH.
set -eu
if [ "${1:-}" != inside ]; then
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
  unshare --net --uts --pid --kill-child --mount-proc sh "$0" inside "$work"
  exit
fi
examples=$(cd "$(dirname "$0")/../../examples" && pwd)
cd "$2"
chmod 755 .
hostname localhost
ip link set lo up
# Slurm resolves no address while 127.0.0.1 is the only one.
ip address add 127.0.0.2/8 dev lo
mkdir state spool
mungekey --keyfile key
munged --force --key-file key --socket "$PWD/munge" --pid-file munge.pid --log-file munge.log --seed-file seed
export SLURM_CONF="$PWD/slurm.conf"
cat > slurm.conf << EOF
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
AuthInfo=socket=$PWD/munge
StateSaveLocation=$PWD/state
SlurmdSpoolDir=$PWD/spool
SlurmctldPidFile=$PWD/slurmctld.pid
SlurmdPidFile=$PWD/slurmd.pid
SlurmctldLogFile=$PWD/slurmctld.log
SlurmdLogFile=$PWD/slurmd.log
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=8
PartitionName=all Nodes=localhost Default=YES
EOF
slurmctld
slurmd

fail() {
  echo "failed: $*"
  tail -n 20 slurm*.log slurm-*.out
  exit 1
}
await() {
  for _ in $(seq 600); do
    ! eval "$1" || return 0
    sleep 0.2
  done
  fail "waiting for $1"
}
drain() { await '[ -z "$(squeue --noheader)" ]'; }
expect() { grep -q -- "$1" "$2" || fail "$2 lacks $1"; }
objective() { grep -o '"objective":[0-9]*\.[0-9]' "$1" | head -n 1; }
await 'sinfo --noheader 2> /dev/null | grep -q idle'

svmip generate twonorm -n 300 -d 8 -o data.csv > /dev/null
train='train data.csv -f svmip1 --json'
svmip $train > plain.json
job=$(sbatch --parsable "$examples/proof-slurm.sh" $train)
await '[ -e proof/share-1-8.checkpoint ]'
scancel "$job"
drain
svmip $train --checkpoint proof --time-limit 0 > cancelled.json 2> /dev/null
expect '"status":"feasible"' cancelled.json
job=$(sbatch --parsable "$examples/proof-slurm.sh" $train)
sbatch --quiet --dependency="afterany:$job" --wrap "svmip $train --checkpoint proof --time-limit 0 > proof.json"
drain
expect '"status":"optimal"' proof.json
expect "$(objective plain.json)" proof.json
echo "a proof in eight shards, cancelled and submitted again, has the optimum of one search"

job=$(sbatch --parsable "$examples/tune-slurm.sh" data.csv -f lpsvm)
sbatch --quiet --dependency="afterany:$job" --wrap 'svmip tune data.csv -f lpsvm --work cells --json > tuned.json'
drain
expect '"solved":0' tuned.json
svmip tune data.csv -f lpsvm --json > plain.json
expect "$(grep -o '"cv_score":[0-9.]*' plain.json | head -n 1)" tuned.json
echo "tuning in eight shards has the score of one run"

svmip generate twonorm -n 30 -d 2 -o small.csv > /dev/null
svmip export small.csv -o study/ -f milpsvm-rl,lpsvm --grid 1,10 --target cbc > /dev/null
sbatch --quiet --array=1-4 --wrap 'sed -n ${SLURM_ARRAY_TASK_ID}p study/commands.txt | sh'
drain
[ "$(svmip decode study/ | grep -c ,optimal,)" = 4 ] || fail "the study"
echo "a study of four runs has four optima"
