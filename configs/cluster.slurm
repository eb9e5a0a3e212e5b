#!/usr/bin/env bash
# sbatch configs/cluster.slurm, with qubic and its mpirun on PATH. A requeued job resumes the run.
#SBATCH --job-name=qubic
#SBATCH --nodes=4
#SBATCH --ntasks-per-node=1
#SBATCH --cpus-per-task=8
#SBATCH --time=04:00:00
#SBATCH --requeue
set -euo pipefail

# More simulations a move and less reuse keep many cores useful for one learner.
mpirun --bind-to none qubic train qubic --out runs/cluster --threads "$SLURM_CPUS_PER_TASK" \
  --set self_play.games=4000 --set self_play.simulations=800 --set training.reuse=4
