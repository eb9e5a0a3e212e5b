#!/bin/sh
# Runs a command under mpirun inside a fresh network namespace: mpirun.sh RANKS|two-hosts COMMAND...
# With two-hosts the second rank is in a further namespace, which only a veth pair reaches.
set -eu
layout=$1
shift

if [ "$layout" = remote-shell ]; then
  while [ "$1" != 10.77.0.2 ]; do shift; done
  shift
  exec nsenter --target "$QUBIC_SECOND_HOST" --net --uts sh -c "$*"
fi

ip link set lo up
set -- --allow-run-as-root --oversubscribe --bind-to none --mca pml ob1 "$@"
[ "$layout" = two-hosts ] || exec mpirun -n "$layout" --mca btl self,tcp --mca btl_tcp_if_include lo "$@"

unshare --net --uts sleep 600 >/dev/null 2>&1 &
export QUBIC_SECOND_HOST=$!
trap 'kill "$QUBIC_SECOND_HOST"' EXIT
until [ "$(cat "/proc/$!/comm")" = sleep ]; do sleep 0.01; done
ip link add near type veth peer name far netns $!
ip address add 10.77.0.1/24 dev near
ip link set near up
nsenter --target $! --net --uts sh -ec \
  'hostname second; ip link set lo up; ip address add 10.77.0.2/24 dev far; ip link set far up'

export OMPI_MCA_plm_rsh_agent="sh $0 remote-shell" PRTE_MCA_plm_ssh_agent="sh $0 remote-shell"
mpirun -n 2 --host 10.77.0.1,10.77.0.2 --mca btl self,tcp "$@"
