#!/usr/bin/env bash
#SBATCH --job-name=genebag
#SBATCH --cpus-per-task=2
#SBATCH --mem=4G
#SBATCH --time=2:00:00
#
# One shard of a study, as a task of a Slurm job array:
#
#     sbatch --array=1-8 job-array.sh study.ron 8 shards
#
# The number of shards is an argument so that some tasks can be submitted again, as --array=3,7.
set -euo pipefail

if (($# != 3)); then
    echo "usage: sbatch --array=1-N job-array.sh STUDY.ron N DIR" >&2
    exit 2
fi
study=$1 count=$2 dir=$3
number=${SLURM_ARRAY_TASK_ID:?submit this script with sbatch --array=1-$count}

exec genebag run "$study" --shard "$number/$count" --threads "${SLURM_CPUS_PER_TASK:-1}" \
    --out "$dir/$number-of-$count"
