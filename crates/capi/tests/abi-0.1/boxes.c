#include "boxes.h"

#include <math.h>

bool sweep_boxes(void *user, FmVec3 from, FmVec3 to, FmVec3 half_size, FmHit *hit) {
    const Boxes *world = user;
    const float start[] = {from.x, from.y, from.z}, half[] = {half_size.x, half_size.y, half_size.z};
    const float way[] = {to.x - from.x, to.y - from.y, to.z - from.z};
    hit->fraction = 2;
    for (const Box *box = world->boxes; box < world->boxes + world->count; box++) {
        float enter = -INFINITY, leave = INFINITY;
        int side = 0;
        for (int axis = 0; axis < 3; axis++) {
            float low = box->min[axis] - half[axis] - start[axis], high = box->max[axis] + half[axis] - start[axis];
            if (way[axis] == 0) {
                if (low >= 0 || high <= 0) leave = -INFINITY;
                continue;
            }
            float first = (way[axis] > 0 ? low : high) / way[axis], last = (way[axis] > 0 ? high : low) / way[axis];
            if (first > enter) enter = first, side = axis;
            if (last < leave) leave = last;
        }
        if (enter >= leave || leave <= 0) continue;
        if (enter < 0) return hit->starts_inside = true;
        if (enter < hit->fraction) {
            float outwards = way[side] > 0 ? -1.0f : 1.0f;
            hit->fraction = enter;
            hit->normal = (FmVec3){side == 0 ? outwards : 0, side == 1 ? outwards : 0, side == 2 ? outwards : 0};
        }
    }
    return hit->fraction <= 1;
}
