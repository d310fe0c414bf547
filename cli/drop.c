// lamina drop: drops art and letters into a bin. It writes a scene and runs that, so `run` repeats it exactly.
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "art_file.h"
#include "film.h"
#include "heap.h"
#include "meter.h"
#include "progress.h"
#include "relocate.h"
#include "scene_writer.h"

enum {
  OUTPUT,
  TEXT,
  FONT,
  WEIGHT,
  ITALIC,
  KEEP_BACKGROUND,
  COPIES,
  STAGGER,
  HIDE_BIN,
  STEPS,
  THREADS,
  FILM,
  JSON = FILM + FILM_OPTION_COUNT
};
enum { MAX_BODIES = 100000 };

typedef struct job {
  lam_world_def def;
  int steps;
  heap pile;
  char font_reference[PATH_MAX];
  output file;
  lam_scene *scene;
  film reel;
  meter sums;
} job;

static bool read_options(job *drop, const call *given) {
  if (given->list_count == 0 && !given->values[TEXT])
    return complain("there is nothing to drop; give a FILE or --text, or try \"lamina drop --help\"");
  if (!given->values[OUTPUT])
    return complain("-o is missing; name a picture, a video or a .json file to write");
  drop->pile.font = (lam_font_def){.name = given->values[FONT], .italic = given->values[ITALIC] != NULL};
  drop->pile.keep_background = given->values[KEEP_BACKGROUND] != NULL;
  drop->pile.hide_bin = given->values[HIDE_BIN] != NULL;
  return film_choose(&drop->reel, given, OUTPUT, FILM, FILM_FORMATS | 1 << FORMAT_JSON) &&
         call_between(given, WEIGHT, 1, 1000, &drop->pile.font.weight) &&
         call_between(given, STAGGER, 0, 60, &drop->pile.stagger) &&
         call_integer(given, COPIES, 1, MAX_BODIES, &drop->pile.copies) &&
         call_integer(given, STEPS, 0, INT_MAX, &drop->steps) &&
         call_integer(given, THREADS, 1, LAM_MAX_THREADS, &drop->def.threads);
}

// The path from the output's folder to a file of art. It stays empty for a pipe, which cannot be read again.
static bool find_reference(const job *drop, const char *path, char reference[PATH_MAX]) {
  struct stat about;
  char real[PATH_MAX];
  if (stat(path, &about) != 0 || !S_ISREG(about.st_mode) || !realpath(path, real))
    return true;
  return relocate(real, &drop->file, strrchr(real, '/') + 1, false, reference);
}

static bool add_files(job *drop, const call *given) {
  lam_art_options options = lam_art_defaults();
  options.keep_background = drop->pile.keep_background;
  bool added = true;
  for (int i = 0; i < given->list_count && added; i++) {
    lam_art *art = NULL;
    char reference[PATH_MAX] = "";
    added = art_load(given->list[i], &options, &drop->file, &art) && find_reference(drop, given->list[i], reference) &&
            (heap_add_file(&drop->pile, given->list[i], reference, lam_art_element(art, 0).shape) ||
             complain("out of memory"));
    lam_art_destroy(art);
  }
  return added;
}

static bool add_letters(job *drop, const char *words) {
  if (!words)
    return true;
  lam_font_def def = drop->pile.font;
  if (def.name && !output_spare(&drop->file, output_replaces(&drop->file, def.name), "the font"))
    return false;
  // Bold letters stack better, and are easier to read in a heap.
  if (!def.name && def.weight == 0)
    def.weight = 700;
  lam_font *font = NULL;
  lam_art *art = NULL;
  lam_error error;
  lam_text text = {.characters = words, .size = HEAP_LETTER_SIZE};
  bool added =
      (lam_font_create(&def, &font, &error) == LAM_OK && lam_art_from_text(font, &text, &art, &error) == LAM_OK) ||
      complain("%s", error.message);
  added = added && (!def.name || find_reference(drop, def.name, drop->font_reference));
  if (drop->font_reference[0])
    drop->pile.font.name = drop->font_reference;
  if (added && lam_art_notice(art))
    complain("%s", lam_art_notice(art));
  for (int i = 0; i < lam_art_element_count(art) && added; i++)
    added = heap_add_letter(&drop->pile, font, lam_art_element(art, i)) || complain("out of memory");
  lam_art_destroy(art);
  lam_font_close(font);
  return added;
}

static bool build_scene(job *drop) {
  if (drop->pile.count > MAX_BODIES / drop->pile.copies)
    return complain("that is over the limit of %d bodies to drop", MAX_BODIES);
  char *text = NULL;
  size_t size = 0;
  FILE *stream = open_memstream(&text, &size);
  bool built = stream && scene_write(heap_scene(&drop->pile, drop->steps), stream);
  built = (stream && fclose(stream) == 0 && built) || complain("out of memory");
  lam_error error;
  if (built && lam_scene_parse(drop->file.path, text, size, &drop->def, &drop->scene, &error) != LAM_OK)
    built = complain("%s", error.message);
  if (built && drop->reel.kind == FORMAT_JSON)
    fwrite(text, 1, size, drop->file.stream);
  free(text);
  return built;
}

static bool simulate(job *drop) {
  lam_world *world = lam_scene_world(drop->scene);
  int steps = lam_scene_steps(drop->scene);
  if (drop->reel.kind != FORMAT_JSON && !film_start(&drop->reel, drop->scene, steps))
    return false;
  progress bar = progress_start(steps, "step");
  while (film_record(&drop->reel, drop->sums.steps)) {
    if (drop->sums.steps == steps) {
      progress_clear();
      return true;
    }
    if (meter_step(&drop->sums, world, lam_scene_dt(drop->scene)) != LAM_OK)
      return complain("step %d: %s", drop->sums.steps, lam_world_error(world)->message);
    lam_scene_advance(drop->scene);
    progress_update(&bar, drop->sums.steps);
  }
  return false;
}

static bool summarise(const job *drop, bool json) {
  const lam_world *world = lam_scene_world(drop->scene);
  if (json)
    return meter_print_json(&drop->sums, world, lam_scene_dt(drop->scene));
  FILE *stream = drop->file.is_standard_output ? stderr : stdout;
  meter_print(&drop->sums, world, lam_scene_dt(drop->scene), stream);
  if (drop->file.target[0])
    fprintf(stream, "wrote     %s\n", drop->file.path);
  return true;
}

static exit_status perform(const call *given) {
  job drop = {.def = lam_world_defaults(), .steps = -1, .pile = {.copies = 1}};
  drop.def.clock = clock_seconds;
  if (!read_options(&drop, given))
    return STATUS_WRONG_CALL;
  drop.pile.aspect = drop.reel.style.height ? (double)drop.reel.style.width / drop.reel.style.height : 0;
  bool done = film_open(&drop.reel, &drop.file, given->values[OUTPUT]) && add_files(&drop, given) &&
              add_letters(&drop, given->values[TEXT]) && build_scene(&drop) && simulate(&drop) &&
              film_write(&drop.reel, &drop.file) && output_finish(&drop.file, 1) &&
              summarise(&drop, given->values[JSON] != NULL);
  film_close(&drop.reel);
  lam_scene_destroy(drop.scene);
  heap_close(&drop.pile);
  output_close(&drop.file);
  return done ? STATUS_DONE : STATUS_FAILED;
}

const command drop_command = {
    .name = "drop",
    .summary = "Drop drawings, sprites and letters into a bin.",
    .list = "[FILE...]",
    .options =
        {
            [OUTPUT] = {"-o", "FILE", "Write the fall as run --render does, or the scene to a .json"},
            [TEXT] = {"--text", "WORDS", "Drop these too, each letter on its own"},
            [FONT] = {"--font", "NAME", "Their font: a file, or an installed family (default DejaVu Sans Bold)"},
            [WEIGHT] = {"--weight", "N", "Its weight, from 1 to 1000, where bold is 700"},
            [ITALIC] = {"--italic", NULL, "Use its italic"},
            [KEEP_BACKGROUND] = {"--keep-background", NULL, "Keep the whole of an image that has no transparency"},
            [STAGGER] = {"--stagger", "S", "Let the bodies enter in turn, this many seconds apart"},
            [HIDE_BIN] = {"--hide-bin", NULL, "Do not show the bin"},
            [COPIES] = {"--copies", "N", "How many of everything (default 1)"},
            [STEPS] = {"--steps", "N", "Steps to take (default: the fall, and four seconds more)"},
            [THREADS] = {"--threads", "N", "Threads to use (default 1); results do not depend on it"},
            FILM_OPTIONS(FILM),
            [JSON] = {"--json", NULL, "Print the summary as one JSON object"},
        },
    .example = "scenes/art/logo.svg scenes/art/sprite.png --text Hello -o out.gif",
    .perform = perform,
};
