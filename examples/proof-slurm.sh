#!/bin/sh
#SBATCH --array=1-8
#SBATCH --cpus-per-task=1
#SBATCH --requeue
# Proves an optimum in a Slurm job array, from a folder that the nodes share. A second job gathers it:
#   job=$(sbatch --parsable --array=1-64 proof-slurm.sh train data.csv -f svmip1)
#   sbatch --dependency=afterany:$job --wrap 'svmip train data.csv -f svmip1 --checkpoint proof -o rule.json'
# A task that is cancelled, pre-empted or out of time keeps its work, so you can submit the array again.
exec svmip "$@" --checkpoint proof --shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT"
