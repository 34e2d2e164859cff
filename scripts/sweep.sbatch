#!/usr/bin/env bash
# One shard of a study for each task of a Slurm job array. Every node must see rookery and the folder.
#
#   job=$(sbatch --parsable --array=1-8 scripts/sweep.sbatch sweep arena --vary bot=novice,ace --seeds 5000 --out study)
#   srun --dependency="afterok:$job" rookery merge study
#
# A task that is requeued goes on from the runs that it had. To run some again, give the whole count:
#   SHARDS=8 sbatch --array=3,5 ...
#SBATCH --job-name=rookery
#SBATCH --cpus-per-task=1
#SBATCH --requeue
set -euo pipefail

shard=${SLURM_ARRAY_TASK_ID:?submit this with sbatch --array=1-N}
exec "${ROOKERY:-rookery}" "$@" --shard "$shard/${SHARDS:-$SLURM_ARRAY_TASK_MAX}" --threads "${SLURM_CPUS_PER_TASK:-1}"
