#!/usr/bin/env bash
# Submits a study as a job array, and a job that writes its summary once the array has ended. Prints both job numbers.
# The same line again does only the runs that are missing.
#
#   study.sh [SITE OPTIONS] -- STUDY.yaml --out DIR [OPTIONS OF rulegen compare]
#   study.sh --partition=cpu --time=1:00:00 -- topology.yaml --out topology
#
# From the environment:
#   RULEGEN        the program; by default rulegen on PATH
#   RULEGEN_TASKS  the most tasks in the array; 100 by default

set -euo pipefail

refuse() {
  echo "study.sh: $*" >&2
  exit 2
}

site=()
while [ $# -gt 0 ] && [ "$1" != -- ]; do
  site+=("$1")
  shift
done
[ $# -gt 1 ] || refuse "usage: study.sh [SITE OPTIONS] -- STUDY.yaml --out DIR [OPTIONS]"
shift

program=$(command -v "${RULEGEN:-rulegen}") ||
  refuse "${RULEGEN:-rulegen} was not found; put it on PATH, or its path in RULEGEN"
most_tasks=${RULEGEN_TASKS:-100}
[[ $most_tasks =~ ^[1-9][0-9]*$ ]] || refuse "RULEGEN_TASKS is '$most_tasks', not a count"
script=$(dirname "$(readlink -f "$0")")/study.sbatch

# This also finds a fault in the study before anything waits in the queue.
runs=$("$program" compare "$@" --dry-run | tail -n +2 | wc -l)
tasks=$((runs < most_tasks ? runs : most_tasks))

array=$(sbatch --parsable --output=rulegen-study-%A-%a.out "${site[@]}" --array="0-$((tasks - 1))" \
  "$script" "$program" "$@" --tasks "$tasks")
# Not afterok, which would wait for ever after a failed task.
summary=$(sbatch --parsable --output=rulegen-study-%j.out "${site[@]}" --dependency="afterany:${array%%;*}" \
  "$script" "$program" "$@")
echo "array ${array%%;*}"
echo "summary ${summary%%;*}"
