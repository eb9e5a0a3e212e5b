# shellcheck shell=bash
# How much of the machine a build may use. Sourced by setup.sh.

# cgroup_folders SYSTEM_ROOT CONTROLLER: this process's control groups and their parents, of
# version 1 or 2.
cgroup_folders() {
  local controllers path mount
  while IFS=: read -r _ controllers path; do
    [[ -z $controllers || ,$controllers, == *,$2,* ]] || continue
    mount=$1/sys/fs/cgroup${controllers:+/$controllers}
    while [[ $path == /?* ]]; do
      echo "$mount$path"
      path=${path%/*}
    done
    echo "$mount"
  done < <(cat "$1/proc/self/cgroup" 2>/dev/null)
}

# build_jobs [SYSTEM_ROOT]: as many as the cores and the memory allow, a container's or a job's too.
# shellcheck disable=SC2120
build_jobs() {
  local system=${1:-} bytes_a_job=1500000000 folder
  {
    nproc
    awk -v job=$bytes_a_job '/MemAvailable/ { print int($2 * 1024 / job) + 1 }' "$system/proc/meminfo"
    cgroup_folders "$system" memory | while read -r folder; do
      cat "$folder"/memory.{max,limit_in_bytes} 2>/dev/null || true
    done | awk -v job=$bytes_a_job '/^[0-9]/ && $1 < 1e15 { print ($1 < job ? 1 : int($1 / job)) }'
    cgroup_folders "$system" cpu | while read -r folder; do
      { cat "$folder"/cpu.{max,cfs_quota_us,cfs_period_us} 2>/dev/null || true; } | xargs
    done | awk '/^[0-9]/ && $2 > 0 { print int(($1 + $2 - 1) / $2) }'
  } | sort -n | sed -n 1p
}
