# Snakemake's settings for Slurm. Copy this folder, and change it to suit your cluster.
executor: slurm
jobs: 100
# Seconds to wait for a node's files to show on a shared file system.
latency-wait: 60

default-resources:
  mem_mb: 4000
  # Keep the unit: some versions of Snakemake read a bare number as seconds.
  runtime: 2h
  # slurm_account: my-lab
  # slurm_partition: short

set-threads:
  shard: 2
