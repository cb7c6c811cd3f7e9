/* The game's own collision: a list of boxes, in metres with Y up. */
#pragma once

#include <fragmind.h>

typedef struct {
    float min[3], max[3];
} Box;

typedef struct {
    const Box *boxes;
    int count;
} Boxes;

/* `user` is a Boxes. */
bool sweep_boxes(void *user, FmVec3 from, FmVec3 to, FmVec3 half_size, FmHit *hit);
