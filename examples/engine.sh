#!/bin/sh
# The smallest useful UGI engine: it plays Qubic by taking the first free cell.
#
#     qubic tournament --agent ugi:command=examples/engine.sh --agent random
cells=$(for layer in 1 2 3 4; do for row in 1 2 3 4; do for column in 1 2 3 4; do
  echo "$layer$row$column"
done; done; done)

while read -r command arguments; do
  case $command in
    ugi) printf 'id name first-free\nid author the qubic authors\nugiok\n' ;;
    isready) echo readyok ;;
    position) position=$arguments ;; # "startpos" or "fen CELLS SIDE", then perhaps "moves ..."
    go)
      marks=$(echo "$position" | sed -n 's/^fen \([^ ]*\).*/\1/p' | tr -d /)
      for cell in $cells; do
        mark=${marks%"${marks#?}"} marks=${marks#?}
        case "${mark:-.} $position " in
          [xo]* | *" $cell "*) ;;
          *) break ;;
        esac
      done
      echo "bestmove $cell"
      ;;
    quit) exit ;;
  esac
done
