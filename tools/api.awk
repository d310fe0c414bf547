# Turns public headers into Markdown: see tools/api.sh.
#
# A comment describes the declarations under it, as far as a blank line or the next comment. A field or an enumerator
# has a comment to itself, after it or above it. Anything public that has none is an error.

function refuse(what) {
  print FILENAME ":" FNR ": " what > "/dev/stderr"
  failed = 1
}

function trim(text) {
  sub(/^ +/, "", text)
  sub(/ +$/, "", text)
  return text
}

# Sets the library's names as code, and escapes what Markdown would take for emphasis or the edge of a cell.
function prose(text,    pieces, count, i, result) {
  count = split(text, pieces, "`")
  for (i = 1; i <= count; i++) {
    if (i % 2) {
      gsub(/[*|<]/, "\\\\&", pieces[i])
      gsub(/(lam|LAM)_[A-Za-z0-9_]+/, "`&`", pieces[i])
      while (match(pieces[i], /docs\/[a-z0-9]+\.md/)) {
        page = substr(pieces[i], RSTART + 5, RLENGTH - 5)
        pieces[i] = substr(pieces[i], 1, RSTART - 1) "[" page "](" page ")" substr(pieces[i], RSTART + RLENGTH)
      }
    }
    result = result (i > 1 ? "`" : "") pieces[i]
  }
  return result
}

function add(text) { body = body text "\n" }

# Writes the comment in hand, and the declarations that it describes.
function flush(    summary) {
  if (code != "") {
    add("\n### " names "\n\n```c\n" code "```")
  } else if (!introduced && comment != "") {
    summary = comment
    sub(/\.[ \n].*/, ".", summary)
    contents = contents "| [" header "](#" anchor ") | " prose(summary) " |\n"
    introduced = 1
  }
  if (comment != "") add("\n" prose(comment))
  code = comment = names = ""
}

function declare(name, text) {
  if (comment == "") refuse(name " has no comment")
  names = names (names == "" ? "" : ", ") "`" name "`"
  code = code text "\n"
}

function end_member() {
  if (member == "") return
  if (meaning == "") refuse(member " has no comment")
  add("| `" member "` | " prose(meaning) " |")
  member = meaning = ""
}

FNR == 1 {
  flush()
  header = FILENAME
  sub(/.*\//, "", header)
  anchor = header
  sub(/\./, "", anchor)
  introduced = 0
  add("\n## " header "\n\n[`#include <lamina/" header ">`](../include/lamina/" header ")")
}

# Inside a struct or an enum. A comment that is indented further goes on from the line before.
in_type && /^[}]/ { end_member(); in_type = 0; next }
in_type && /^   +\/\// { sub(/^ +\/\//, ""); meaning = meaning $0; next }
in_type { end_member() }
in_type && /^  \/\// { meaning = trim(meaning substr($0, 5)); next }
in_type && /./ {
  split($0, halves, "//")
  member = trim(halves[1])
  sub(/[;,]$/, "", member)
  meaning = trim(meaning halves[2])
}
in_type { next }

# The rest of a declaration that has several lines, and the body of an inline function.
unfinished { code = code substr($0, unfinished) "\n"; if (/;$/) unfinished = 0; next }
in_function { in_function = !/^[}]/; next }

# What only serves the compiler: conditions inside the include guard, and all within them.
/^#if/ && !/^#ifndef LAMINA_/ { hidden++; comment = "" }
hidden { hidden -= /^#endif/; next }

/^\/\// {
  if (code != "") flush()
  line = substr($0, 4)
  comment = comment (comment == "" ? "" : "\n") line
  next
}

/^$/ || /^#(ifndef|define) LAMINA_/ || /^#(include|endif)/ { flush(); next }

/^#define / { declare($2, $0); next }

/^typedef (struct|enum) .*[{]$/ {
  if (comment == "") refuse($3 " has no comment")
  add("\n### `" $3 "`\n\n" prose(comment) "\n\n| " ($2 == "enum" ? "Value" : "Field") " | Meaning |\n|---|---|")
  comment = ""
  in_type = 1
  next
}

/^(LAM_API|static inline|typedef) / {
  text = $0
  if (sub(/^static inline /, "", text)) {
    in_function = !/[}]$/
    sub(/ [{].*/, ";", text)
  }
  margin = sub(/^LAM_API /, "", text) ? length("LAM_API ") : 0
  if (text !~ /;$/) unfinished = margin + 1
  match(text, /lam_[a-z0-9_]+[(;]/)
  declare(substr(text, RSTART, RLENGTH - 1), text)
  next
}

{ refuse("not understood: " $0) }

END {
  flush()
  printf "| Header | Topic |\n|---|---|\n%s%s", contents, body
  exit failed
}
