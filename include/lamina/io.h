// Lamina's optional library for files, lamina_io: scenes, text and pictures. This header brings in all of it.
//
// Paths and text are UTF-8. Nothing here depends on the process's locale. Memory comes from malloc.
#ifndef LAMINA_IO_H
#define LAMINA_IO_H

#include "lamina/art.h"
#include "lamina/picture.h"
#include "lamina/scene.h"
#include "lamina/svg.h"
#include "lamina/text.h"

#endif
