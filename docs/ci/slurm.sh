#!/usr/bin/env bash
# Audits a build as a Slurm job array, waits for it, and merges the shards.
#
#   slurm.sh SHARDS FOLDER GPU-TIDY-ARGUMENT...
#   slurm.sh 16 audit -p build --baseline gpu-tidy.baseline
#
# Prints the findings, writes FOLDER/report.sarif and FOLDER/report.html, and
# exits as gpu-tidy does. The nodes must share FOLDER, the sources and the build.
# Set SBATCH_PARTITION, SBATCH_ACCOUNT or SBATCH_TIMELIMIT as your site requires.
#
#SBATCH --job-name=gpu-tidy
#SBATCH --time=30
set -euo pipefail
gpu_tidy=${GPU_TIDY:-gpu-tidy}

if [[ ${1:-} == --task ]]; then
  shards=$2 run=$3
  shift 3
  # Findings, which give status 1, are no failure of the task.
  "$gpu_tidy" -j "${SLURM_CPUS_PER_TASK:-1}" --shard "$SLURM_ARRAY_TASK_ID/$shards" \
    --output-format=sarif -o "$run/$SLURM_ARRAY_TASK_ID.sarif" "$@" || (($? == 1))
  exit
fi

if (($# < 2)) || [[ ! $1 =~ ^[1-9][0-9]*$ ]]; then
  echo "usage: $0 SHARDS FOLDER GPU-TIDY-ARGUMENT..." >&2
  exit 2
fi
shards=$1 folder=$2
shift 2
mkdir -p -- "$folder"
# A new folder, so that no earlier run's shard can stand in for a lost one.
run=$(mktemp -d -- "$folder/shards.XXXXXX")
rm -f -- "$folder/report.sarif" "$folder/report.html"

sbatch --wait --quiet --array="1-$shards" --cpus-per-task="${CPUS_PER_SHARD:-4}" \
  --output="${run//%/%%}/%a.log" "${BASH_SOURCE[0]}" --task "$shards" "$run" "$@" ||
  echo "$0: not every task succeeded; their logs are in $run" >&2

merge=("$gpu_tidy" --merge)
for ((shard = 1; shard <= shards; shard++)); do
  merge+=("$run/$shard.sarif")
done
for argument; do
  [[ $argument != --allow-incomplete ]] || merge+=("$argument")
done
for format in sarif html; do
  # The last merge repeats whatever these have to say.
  "${merge[@]}" --output-format="$format" -o "$folder/report.$format" &>/dev/null || true
done
exec "${merge[@]}"
