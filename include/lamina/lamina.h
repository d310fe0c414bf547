// Lamina: 2D rigid bodies of any outline. This header brings in the whole core library.
#ifndef LAMINA_LAMINA_H
#define LAMINA_LAMINA_H

#include "lamina/base.h"
#include "lamina/body.h"
#include "lamina/character.h"
#include "lamina/cut.h"
#include "lamina/draw.h"
#include "lamina/events.h"
#include "lamina/filter.h"
#include "lamina/joint.h"
#include "lamina/nest.h"
#include "lamina/overlap.h"
#include "lamina/query.h"
#include "lamina/response.h"
#include "lamina/separate.h"
#include "lamina/shape.h"
#include "lamina/snapshot.h"
#include "lamina/trace.h"
#include "lamina/world.h"

#endif
