#!/bin/sh
# Usage: examples.sh PROGRAM
#
# Runs one of the examples of release 0.1, built against the present library. The solver may change, so only what any
# sound one gives is checked.
set -eu
program=$1
release=$(dirname "$0")/0.1

# expect CONDITION ARGUMENT...: the program succeeds, prints only finite numbers, and its last line meets awk's condition.
expect() {
  condition=$1
  shift
  printed=$("$program" "$@")
  echo "$printed"
  if echo "$printed" | grep -iwE 'nan|inf'; then exit 1; fi
  echo "$printed" | tail -n 1 | tr -d ',%' | awk "{ exit !($condition) }" || {
    echo "The last line does not have $condition"
    exit 1
  }
}

# shellcheck disable=SC2016 # The fields are awk's.
case ${program##*/} in
hello) expect '$1 == 3 && $6 > -0.1 && $6 < 2.5' ;; # The L has fallen, and not through the floor.
fluids) expect '$1 == 8 && $3 > 30 && $3 < 50' ;;   # The raft's density is 0.4.
separate) expect '$2 == "1:" && $4 + $6 > 1' ;;     # It started at (0.5, 0.5).
two_bodies) expect '$1 == "after" && $6 != 0' ;;    # The L has been set spinning.
cutting)
  picture=$(mktemp)
  trap 'rm -f "$picture"' EXIT
  "$program" "$release/scenes/cutting.json" "$picture"
  [ "$(head -c 4 "$picture" | tail -c 3)" = PNG ]
  ;;
game)
  # The system libraries that SDL loads keep memory until the process ends.
  export SDL_VIDEODRIVER=dummy SDL_RENDER_DRIVER=software ASAN_OPTIONS=detect_leaks=0
  expect '/^The car did not cross the bridge/' --script "10+Left 30+Space 35-Space 40-Left 45+Tab 45+D 60+Escape"
  ;;
*)
  echo "There is no check for $program"
  exit 1
  ;;
esac
