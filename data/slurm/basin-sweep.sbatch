#!/bin/sh
# Runs one shard of a sweep in each task of a Slurm job array. The arguments are those of
# `basin-cli sweep`, and every node must see the files that they name:
#
#   job=$(sbatch --parsable --array=1-20 basin-sweep.sbatch semantic --networks 20 \
#           --task naming --damage sever --levels 0:0.5:11 --out results)
#   sbatch --dependency=afterok:"$job" --wrap 'basin-cli merge results'
#
# A task that is killed or requeued goes on from where it stopped. To run only tasks 3 and 7 of
# those 20 again, submit --array=3,7 with BASIN_SHARDS=20 in the environment. If the nodes have
# different processors, also set BASIN_KERNELS=avx2, so that all shards round alike.
#
#SBATCH --job-name=basin-sweep
#SBATCH --ntasks=1
#SBATCH --requeue
set -eu

shard=${SLURM_ARRAY_TASK_ID:?Submit this script with sbatch --array=1-N}
exec "${BASIN_CLI:-basin-cli}" sweep "$@" --threads "${SLURM_CPUS_PER_TASK:-1}" \
  --shard "$shard/${BASIN_SHARDS:-$SLURM_ARRAY_TASK_COUNT}"
