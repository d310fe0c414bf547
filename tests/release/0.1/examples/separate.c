// Moves two Ls that overlap until one nests in the other. No world is needed.
#include <lamina/lamina.h>
#include <stdio.h>

int main(void) {
  const lam_vec2 corners[] = {{0, 0}, {3, 0}, {3, 1}, {1, 1}, {1, 3}, {0, 3}};
  lam_shape *ell;
  if (lam_shape_polygon(corners, 6, &ell, NULL) != LAM_OK)
    return 1;

  lam_item items[2] = {lam_item_defaults(), lam_item_defaults()};
  items[0].shape = items[1].shape = ell;
  items[1].pose.position = (lam_vec2){0.5, 0.5};
  lam_separate_def def = lam_separate_defaults();
  def.rotate = false;

  lam_error error;
  lam_status status = lam_separate(&def, items, 2, NULL, &error);
  if (status != LAM_OK)
    puts(error.message);
  for (int i = 0; i < 2; i++)
    printf("item %d: x %5.2f, y %5.2f\n", i, items[i].pose.position.x, items[i].pose.position.y);
  lam_shape_release(ell);
  return status != LAM_OK;
}
