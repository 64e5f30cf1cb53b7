#!/bin/sh
#SBATCH --array=1-8
#SBATCH --cpus-per-task=4
# Tunes in a Slurm job array, from a folder that the nodes share. A second job merges and refits:
#   job=$(sbatch --parsable tune-slurm.sh data.csv -f svmip1)
#   sbatch --dependency=afterany:$job --wrap 'svmip tune data.csv -f svmip1 --work cells -o rule.json'
# That job also solves whatever a failed task left undone.
exec svmip tune "$@" --work cells --shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT"
