#!/bin/sh
#SBATCH --array=1-4
#SBATCH --cpus-per-task=1
#SBATCH --time=10
#SBATCH --output=part-%a.log
# One shard for each task of the array. Submit it again to finish what a time limit cut short.
exec simt-sweep kernels/gather.cu --vary arg:offset=0..32 --vary gpu=a100,h100 \
    --shard "$SLURM_ARRAY_TASK_ID/4" --results "part-$SLURM_ARRAY_TASK_ID.sweep" --quiet
