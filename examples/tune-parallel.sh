#!/bin/sh
# Tunes in eight shards under GNU parallel, then merges them and refits.
#   sh tune-parallel.sh data.csv -f svmip1 -o rule.json
# With a shared folder, parallel's --sshlogin and --workdir spread the shards over machines.
set -eu
parallel --quote --halt soon,fail=1 svmip tune "$@" --work cells --threads 1 --shard {}/8 ::: 1 2 3 4 5 6 7 8
svmip tune "$@" --work cells
