#!/bin/sh
# Usage: game.sh [PROGRAM]
#
# Plays the example game under Xvfb, with key events. Status 77 is a skip.
set -eu

skip() {
  echo "Skipped: $1"
  exit 77
}
game=${1:-}
[ -n "$game" ] || skip "the game was not built; it needs SDL2"
for program in xvfb-run Xvfb xauth; do
  command -v $program >/dev/null || skip "there is no $program"
done

export SDL_VIDEODRIVER=x11 SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0
# The system libraries that SDL loads keep memory until the process ends.
export ASAN_OPTIONS=detect_leaks=0

# expect SCRIPT SUMMARY
expect() {
  summary=$(xvfb-run -a -s "-screen 0 1280x720x24" "$game" --script "$1")
  echo "$summary"
  [ "$summary" = "$2" ] || {
    echo "Expected: $2"
    exit 1
  }
}

expect "120+Escape" "The car did not cross the bridge. Gems: 0 on foot and 0 by car, of 8."
# The hero pushes the crates down to the wall, and gets no further.
expect "10+Left 400+Escape" "The car did not cross the bridge. Gems: 2 on foot and 0 by car, of 8."
# A bomb opens the cave. Then the car, with the debug drawing on.
expect "10+Left 200-Left 210+Space 215-Space 217+B 219-B 260+Left 290+Space 295-Space 400-Left
410+Tab 410+D 420+Right 920-Right 940+Escape" "The car crossed the bridge. Gems: 4 on foot and 4 by car, of 8."
