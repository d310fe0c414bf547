#!/bin/sh
# Usage: tests/docs/links.sh
#
# Checks that the manual's relative links and their anchors exist, and that each page and image is linked to.
set -eu
cd "$(dirname "$0")/../.."

LC_ALL=C awk '
  function refuse(place, why) { print place ": " why; failed = 1 }

  # As GitHub makes them: a repeated heading gets a number.
  function add_anchor(heading,    repeats) {
    sub(/^#+ /, "", heading)
    heading = tolower(heading)
    gsub(/[^a-z0-9_ -]/, "", heading)
    gsub(/ /, "-", heading)
    repeats = headings[FILENAME, heading]++
    anchors[FILENAME "#" heading (repeats ? "-" repeats : "")]
  }

  function add_link(target,    folder) {
    if (target ~ /^[a-z]+:/) return
    folder = FILENAME
    sub(/[^\/]*$/, "", folder)
    target = (target ~ /^#/ ? FILENAME : folder) target
    sub(/^docs\/\.\.\//, "", target)
    targets[++count] = target
    places[count] = FILENAME ":" FNR
  }

  FNR == 1 { fenced = 0 }
  /^```/ { fenced = !fenced }
  fenced { next }
  /^#+ / { add_anchor($0) }
  {
    gsub(/`[^`]*`/, "")
    while (match($0, /\]\([^)]*\)/)) {
      add_link(substr($0, RSTART + 2, RLENGTH - 3))
      $0 = substr($0, RSTART + RLENGTH)
    }
  }

  END {
    for (i = 1; i <= count; i++) {
      file = targets[i]
      sub(/#.*/, "", file)
      if (!(file in missing)) missing[file] = system("test -e \"" file "\"")
      if (missing[file]) refuse(places[i], file " does not exist")
      else if (targets[i] ~ /\.md#/ && !(targets[i] in anchors)) refuse(places[i], "no heading for " targets[i])
    }
    while (("find docs -type f" | getline file) > 0)
      if (!(file in missing)) refuse(file, "nothing links to it")
    print count " links"
    exit failed || !count
  }' README.md docs/*.md
