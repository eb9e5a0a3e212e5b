#!/usr/bin/env bash
# sbatch configs/cluster.slurm, with qubic and its mpirun on PATH. A requeued job resumes the run.
#SBATCH --job-name=qubic
#SBATCH --nodes=4
#SBATCH --ntasks-per-node=1
#SBATCH --cpus-per-task=8
#SBATCH --time=04:00:00
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --signal=B:USR1@120
set -euo pipefail

# Slurm does not requeue a job that reaches its time limit, so ask for that two minutes before.
# The signal may come up to a minute earlier still.
out_of_time=false
trap 'out_of_time=true; kill -TERM "$training"' USR1

# mpirun starts its ranks through srun, which in some versions does not inherit --cpus-per-task.
export SRUN_CPUS_PER_TASK=$SLURM_CPUS_PER_TASK

# More simulations a move and less reuse keep many cores useful for one learner.
mpirun --bind-to none qubic train qubic --out runs/cluster --threads "$SLURM_CPUS_PER_TASK" \
  --set self_play.games=4000 --set self_play.simulations=800 --set training.reuse=4 &
training=$!

# A signal ends the first wait, and the second lets the run stop in good order.
wait "$training" && exit
status=$?
$out_of_time || exit "$status"
wait "$training" || true
scontrol requeue "$SLURM_JOB_ID"
