#!/usr/bin/env bash
# Runs rulegen as a SLURM job that saves its work before the time limit and requeues itself until it is done.
#
#   sbatch [SITE OPTIONS] rulegen.sbatch CONFIG.yaml [OPTIONS OF rulegen run]
#   sbatch --partition=cpu --nodes=2 --ntasks=64 --time=4:00:00 rulegen.sbatch churn.yaml --out churn
#
# From the environment:
#   RULEGEN               the program; by default rulegen on PATH
#   RULEGEN_LAUNCHER      srun or mpirun, with any options; by default srun where SLURM has PMIx
#   RULEGEN_MAX_REQUEUES  10 by default
#
#SBATCH --job-name=rulegen
#SBATCH --output=rulegen-%j.out
#SBATCH --open-mode=append
#SBATCH --requeue
#SBATCH --signal=B:USR1@120

set -u

# A job submitted from `srun --pty` or `salloc` inherits the variables of that shell's step, which is not this job's.
unset "${!SLURM_PTY_@}" SLURM_STEP_NUM_TASKS PMIX_RANK PMI_RANK PMI_SIZE

warned=false
ended=false
trap 'warned=true' USR1
trap 'ended=true' TERM

say() { echo "[$(date '+%F %T')] $*" >&2; }

refuse() {
  say "$*"
  exit 2
}

choose_launcher() {
  local usual=mpirun
  if srun --mpi=list 2>&1 | grep -q pmix; then usual=srun; fi
  local given
  read -r -a given <<<"${RULEGEN_LAUNCHER:-$usual}"
  case "${given[0]##*/}" in
    srun)
      # Killing on a bad exit would turn rulegen's 75 into 137. --wait still ends the ranks that a dead one leaves.
      launcher=("${given[0]}" --mpi=pmix --cpus-per-task="${SLURM_CPUS_PER_TASK:-1}" --kill-on-bad-exit=0 --wait=30)
      ;;
    # Open MPI would pin each rank, with all its threads, to one core.
    mpirun) launcher=("${given[0]}" --bind-to none) ;;
    *) launcher=("${given[0]}") ;;
  esac
  launcher+=("${given[@]:1}")
}

# In the background, because the shell handles a signal only while it waits.
launch() {
  "$@" &
  local pid=$!
  while kill -0 "$pid" 2>/dev/null; do
    if $warned || $ended; then kill -USR1 "$pid" 2>/dev/null; fi
    wait "$pid"
  done
  wait "$pid"
}

wants_requeue() {
  # SIGTERM is scancel, which must stay cancelled, or a pre-emption, which SLURM requeues itself.
  if $ended || [ "$(squeue -h -j "$SLURM_JOB_ID" -o %T)" != RUNNING ]; then return 1; fi
  # A warning that comes while the ranks are starting kills them, with no 75.
  [ "$1" -eq 75 ] || { $warned && [ "$1" -gt 128 ]; }
}

if [ -z "${SLURM_JOB_ID:-}" ] || [ $# -eq 0 ]; then
  refuse "usage: sbatch [SITE OPTIONS] rulegen.sbatch CONFIG.yaml [OPTIONS]"
fi
program=$(command -v "${RULEGEN:-rulegen}") ||
  refuse "${RULEGEN:-rulegen} was not found; put it on PATH, or its path in RULEGEN"
restarts=${SLURM_RESTART_COUNT:-0}
max_requeues=${RULEGEN_MAX_REQUEUES:-10}
[[ $max_requeues =~ ^[0-9]+$ ]] || refuse "RULEGEN_MAX_REQUEUES is '$max_requeues', not a count"

choose_launcher
say "Job $SLURM_JOB_ID, start $((restarts + 1)), on $SLURM_JOB_NODELIST: ${launcher[*]} $program run $*"
launch "${launcher[@]}" "$program" run "$@"
status=$?

if wants_requeue "$status"; then
  if [ "$restarts" -ge "$max_requeues" ]; then
    say "Unfinished after $restarts requeues. Submit the same line again to go on."
  else
    say "Requeueing to go on from the checkpoint"
    scontrol requeue "$SLURM_JOB_ID" || say "SLURM would not requeue. Submit the same line again to go on."
  fi
elif [ "$status" -eq 137 ] && ! $ended; then
  say "A rank was killed. If SLURM reports an oom-kill, raise --mem, or lower sample.max_rows and sample.queries."
fi
exit "$status"
