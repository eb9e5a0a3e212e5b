#!/bin/sh
# A UGI engine that goes wrong as its first argument says. It and its child add their process
# numbers to the file named by the second.
fault=$1
sleep 600 >/dev/null &
echo "$$ $!" >>"$2"

[ "$fault" = mute ] && wait
while read -r command _; do
  case $command:$fault in
    ugi:*) echo ugiok ;;
    isready:*) echo readyok ;;
    go:crash) kill -s SEGV $$ ;;
    go:stall) wait ;;
    go:flood) yes info string busy ;;
    go:long-line) yes | tr -d '\n' ;;
    go:illegal) echo bestmove 999 ;;
  esac
done
