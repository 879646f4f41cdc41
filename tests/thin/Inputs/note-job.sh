#!/bin/sh
# Runs a command, and adds the number of its Slurm job to the file "job-numbers".
set -eu
echo "$SLURM_JOB_ID" >> job-numbers
exec "$@"
