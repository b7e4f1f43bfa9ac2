#!/usr/bin/env bash
# One task of a study's job array or, outside an array, its summary. study.sh submits both.
#
#   sbatch [--array=0-N] study.sbatch PROGRAM STUDY.yaml [OPTIONS OF rulegen compare]
#
#SBATCH --job-name=rulegen-study
#SBATCH --ntasks=1
#SBATCH --open-mode=append
#SBATCH --requeue

set -eu

# A job submitted from `srun --pty` or `salloc` inherits the variables of that shell's step, which is not this job's.
unset "${!SLURM_PTY_@}" SLURM_STEP_NUM_TASKS PMIX_RANK PMI_RANK PMI_SIZE

program=$1
shift
if [ -n "${SLURM_ARRAY_TASK_ID:-}" ]; then
  exec "$program" compare "$@" --task "$SLURM_ARRAY_TASK_ID"
fi
exec "$program" compare "$@" --summary
