// The limits on a drawing's size, and on the time and memory of drawing it.
#include "io/svg/drawing.h"

#include <png.h>
#include <signal.h>

#include "support/worker.h"

static void check_over_limit(GString *text, const char *end, const char *words) {
  g_string_append(text, end);
  check_refused_at("a.svg", text->str, text->len, LAM_ERROR_LIMIT, words);
  g_string_truncate(text, 0);
}

static void limits_hold(void **state) {
  (void)state;
  GString *text = g_string_new(NULL);
  REPEAT(text, 101, "<svg>")
  check_over_limit(text, "", "100 levels");
  g_string_append(text, OPEN);
  REPEAT(text, 200000, "<g/>")
  check_over_limit(text, "</svg>", "200000 elements");
  g_string_append(text, OPEN "<circle id='a0' r='9'/>");
  REPEAT(text, 40, "<g id='a%d'><use href='#a%d'/><use href='#a%d'/></g>", i, i - 1, i - 1)
  check_over_limit(text, "</svg>", "referenced elements");
  g_string_append(text, "<!DOCTYPE svg [<!ENTITY a0 'some words that are repeated'>");
  REPEAT(text, 40, "<!ENTITY a%d '&a%d;&a%d;'>", i, i - 1, i - 1)
  check_over_limit(text, "]>" PAGE("&a40;"), "entities expand");
  REPEAT(text, 400000, "%90s", "")
  check_over_limit(text, "", "32 MiB");
  g_string_free(text, TRUE);
}

static void filters_cannot_take_all_memory(void **state) {
  (void)state;
  g_autoptr(GString) text = g_string_new(OPEN "<filter id='f'>");
  REPEAT(text, 3000, "<feFlood result='r%d'/>", i)
  check_over_limit(text, "</filter><rect width='90' height='90' filter='url(#f)'/></svg>", "1024 MiB");
}

static lam_status serve(void *context, void *request, GString *reply, lam_error *error) {
  (void)error;
  for (const volatile char *order = request; *order == 's';)
    continue;
  if (*(char *)request == 'a')
    abort();
  g_string_printf(reply, "%d", ++*(int *)context);
  return LAM_OK;
}

static void a_worker_that_spins_or_aborts_leaves_its_host_well(void **state) {
  (void)state;
  int count = 0;
  lam_worker worker = {.serve = serve, .context = &count, .request_size = 1, .seconds = 1, .task = "counting"};
  g_autoptr(GString) reply = g_string_new(NULL);
  lam_error error;
  assert_int_equal(lam_worker_ask(&worker, "s", reply, &error), LAM_ERROR_LIMIT);
  assert_string_equal(error.message, "counting is over the limit of 1 seconds");
  assert_int_equal(lam_worker_ask(&worker, "a", reply, &error), LAM_ERROR_LIMIT);
  for (int i = 0; i < 2; i++)
    assert_int_equal(lam_worker_ask(&worker, "c", reply, &error), LAM_OK);
  assert_string_equal(reply->str, "2");
  assert_int_equal(count, 0);
  lam_worker_close(&worker);
}

static void a_host_may_ignore_its_children(void **state) {
  (void)state;
  assert_ptr_not_equal(signal(SIGCHLD, SIG_IGN), SIG_ERR);
  assert_near(area_of(PAGE("<rect width='5' height='4'/>")), 20, 0);
  assert_ptr_not_equal(signal(SIGCHLD, SIG_DFL), SIG_ERR);
}

static void an_image_past_libxml2s_limit_is_read(void **state) {
  (void)state;
  enum { SIDE = 1500 };
  g_autofree uint8_t *pixels = g_malloc(4 * SIDE * SIDE);
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (int i = 0; i < 4 * SIDE * SIDE; i++)
    pixels[i] = (uint8_t)(g_rand_int(random) | (i % 4 == 3 ? 0xC0 : 0));
  png_image image = {.version = PNG_IMAGE_VERSION,
                     .width = SIDE,
                     .height = SIDE,
                     .format = PNG_FORMAT_RGBA,
                     .flags = PNG_IMAGE_FLAG_FAST};
  png_alloc_size_t size = 5 * SIDE * SIDE;
  g_autofree uint8_t *file = g_malloc(size);
  assert_true(png_image_write_to_memory(&image, file, &size, 0, pixels, 0, NULL) && size > 8000000);
  g_autofree char *digits = g_base64_encode(file, size);
  g_autofree char *text =
      g_strdup_printf(PAGE("<image width='50' height='50' href='data:image/png;base64,%s'/>"), digits);
  assert_near(area_of(text), 2500, 10);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(limits_hold),
      cmocka_unit_test(filters_cannot_take_all_memory),
      cmocka_unit_test(a_worker_that_spins_or_aborts_leaves_its_host_well),
      cmocka_unit_test(a_host_may_ignore_its_children),
      cmocka_unit_test(an_image_past_libxml2s_limit_is_read),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
