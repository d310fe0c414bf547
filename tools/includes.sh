#!/bin/sh
# Usage: tools/includes.sh
#
# Checks that includes point only down the layers, that code outside src/ sees only the public headers, that every file
# opens with a comment, and that no file writes the state of another module.
set -eu
cd "$(dirname "$0")/.."

# Each folder of src/, then the others that it may include.
layers="
base
geometry   base
overlap    base geometry
patch      base geometry overlap
broadphase base
solver     base overlap
separate   base geometry overlap broadphase
body       base geometry broadphase solver
island     base body
joint      base body island
contact    base overlap patch body island joint
continuous base body contact
event      base overlap body contact
fluid      base overlap body event
world      base geometry body continuous fluid
api        base body world
query      base geometry overlap body world
character  base geometry body world query
saved      base geometry body world api
cut        base geometry overlap body world query
"

folders=
for folder in include src io cli examples bench web; do
  [ ! -d $folder ] || folders="$folders $folder"
done

# shellcheck disable=SC2086 # One argument a folder.
find $folders -name node_modules -prune -o \( -name '*.[ch]' -o -name '*.cpp' \) -print | LAYERS=$layers awk '
  function refuse(why) { print file ":" number ": " why; failed = 1 }

  function check(name, quoted,    part, beside) {
    split(name, part, "/")
    beside = file; sub(/[^\/]*$/, "", beside)
    if (name ~ /\.\.\//) refuse(name " climbs out of its folder")
    else if (part[1] == "lamina") {
      if (place[1] == "src" && ("include/" name) in io_headers) refuse("the core may not include " name)
    } else if (("src/" name) in files) {
      if (place[1] != "src") refuse(place[1] "/ may include only public headers, not " name)
      else if (part[1] != place[2] && !((place[2], part[1]) in allowed)) refuse(place[2] " may not include " name)
    } else if (quoted && !((beside name) in files) && !((place[1] "/" name) in files))
      refuse(name " is neither public nor in " place[1] "/")
  }

  { files[$0] }

  END {
    for (i = split(ENVIRON["LAYERS"], rows, "\n"); i > 0; i--)
      for (j = split(rows[i], words, " "); j > 0; j--) allowed[words[1], words[j]]
    io_headers["include/lamina/io.h"]
    while ((getline line < "include/lamina/io.h") > 0)
      if (split(line, words, "\"") == 3) io_headers["include/" words[2]]
    close("include/lamina/io.h")

    for (file in files) {
      split(file, place, "/")
      number = 1
      if (place[1] == "src" && !((place[2], place[2]) in allowed)) refuse("its folder has no layer in tools/includes.sh")
      for (; (getline line < file) > 0; number++) {
        if (number == 1 && line !~ /^\/\/ /) refuse("the first line should say what the file is for")
        if (line ~ /^ *# *include *["<]/) { split(line, words, /["<>]/); check(words[2], line ~ /include *"/) }
      }
      close(file)
    }
    exit failed
  }'

# See src/base/owner.h.
marks=$(sed -n 's/^#define \(LAM_OF_[A-Z]*\)$/\1/p' src/base/owner.h)
for folder in src/*; do
  own=LAM_OF_$(basename "$folder" | tr '[:lower:]' '[:upper:]')
  # shellcheck disable=SC2046 # One argument a mark.
  ${CC:-cc} -std=c17 -fsyntax-only -Werror -Iinclude -Isrc -DLAM_CHECK_OWNERS \
    $(for mark in $marks; do [ "$mark" = "$own" ] && echo "-D$mark=" || echo "-D$mark=const"; done) "$folder"/*.c
done
