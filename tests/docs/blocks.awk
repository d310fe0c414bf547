# Writes the fenced blocks of Markdown files to the folder `out`, each completed so that it can be compiled or parsed.
#
#   ```c             with a main function: PAGE-LINE.program.c
#   ```c NAME.c      joined with the others of that name: NAME.program.c
#   ```c             in api.md, joined as declarations that must agree with the headers: api.fragment.c
#   ```c             anything else, as the body of a function that sees context.h: PAGE-LINE.fragment.c
#   ```text output   what the last program prints: its name, ending in .expected
#   ```json          a scene, one of its bodies or its "joints": PAGE-LINE.json

function mark(offset) { return "#line " (start + offset) " \"" FILENAME "\"\n" }

# Includes and function definitions go above the function that holds the statements.
function write_fragment(file,    i, above, within, defining) {
  for (i = 1; i <= count; i++) {
    if (lines[i] ~ /^[a-z][a-z0-9_ *]*[ *][a-z0-9_]+\(.*\) [{]$/) defining = 1
    if (defining || lines[i] ~ /^#include/) above = above mark(i) lines[i] "\n"
    else within = within mark(i) lines[i] "\n"
    if (lines[i] ~ /^[}]/) defining = 0
  }
  printf "#include \"context.h\"\n%sint fragment(void) {\n%sreturn 0;\n}\n", above, within > file
}

# The shapes and bodies here are those that the manual's fragments name.
function write_scene(file,    box) {
  box = "{\"box\": [1, 1]}"
  if (text ~ /^"joints"/)
    text = "{\"bodies\": [{\"name\": \"arm\", \"shape\": " box "}, {\"name\": \"car\", \"shape\": " box "}, " \
           "{\"name\": \"tyre\", \"shape\": " box "}], " text "}"
  else if (text !~ /"bodies"/)
    text = "{\"shapes\": {\"hull\": " box ", \"hollow\": " box "}, \"bodies\": [" text "]}"
  print text > file
}

function write_block(    stem) {
  stem = FILENAME
  gsub(/.*\/|\.md$/, "", stem)
  stem = out "/" stem "-" start
  if (language == "json") write_scene(stem ".json")
  else if (label == "output") printf "%s", text > (program ".expected")
  else if (language != "c") return
  else if (FILENAME ~ /api\.md$/) printf "#include \"context.h\"\n%s%s", mark(1), text > (out "/api.fragment.c")
  else if (label == "" && text !~ /int main\(/) write_fragment(stem ".fragment.c")
  else {
    program = label == "" ? stem : out "/" substr(label, 1, length(label) - 2)
    printf "%s%s", mark(1), text > (program ".program.c")
  }
}

/^```/ && start { write_block(); start = 0; next }
/^```/ { start = FNR; language = substr($1, 4); label = $2; count = 0; text = ""; next }
start { lines[++count] = $0; text = text $0 "\n" }
