/* This program takes a bot over a link and a streamed tile, with baked navigation and its own capsule sweep. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "boxes.h"

#define REQUIRE(condition) require(condition, #condition, __LINE__)
#define OK(call) REQUIRE((call) == FM_OK)

enum { SEED = 1, FULL_HEALTH = 100, MAX_TICKS = 1000 };
static const float TICK_SECONDS = 0.02f;
static const FmVec3 SPAWN = {-4, 0, 0};
static const FmVec3 FOOT_OF_LADDER = {1.4f, 0, 0};
static const FmVec3 TOP_OF_LADDER = {2.6f, 4, 0};
static const FmVec3 ON_THE_TILE = {9, 4, 0};
static const Box FLOOR_AND_TOWER[] = {{{-6, -1, -3}, {6, 0, 3}}, {{2, 0, -3}, {6, 4, 3}}};
static const FmVec3 TILE[] = {{6, 4, -3}, {12, 4, -3}, {12, 4, 3}, {6, 4, -3}, {12, 4, 3}, {6, 4, 3}};

static Boxes world = {FLOOR_AND_TOWER, 2};
static long capsule_sweeps;

static void require(bool holds, const char *condition, int line) {
    if (!holds) {
        printf("line %d: %s is false; the last error was: %s\n", line, condition, fm_last_error());
        exit(1);
    }
}

/* The box around a capsule is near enough to it among walls that are square to the axes. */
static bool sweep_capsule(void *user, FmVec3 from, FmVec3 to, float radius, float height, FmHit *hit) {
    capsule_sweeps++;
    FmVec3 half_size = {radius, height / 2, radius};
    return sweep_boxes(user, from, to, half_size, hit);
}

static FmLevel make_level(void) {
    FmCollision collision = FM_NEW(FmCollision);
    collision.user = &world;
    collision.corners[0] = (FmVec3){-6, -1, -3};
    collision.corners[1] = (FmVec3){6, 4, 3};
    collision.sweep = sweep_boxes;
    collision.sweep_capsule = sweep_capsule;
    FmLevel level;
    OK(fm_level_from_collision(&collision, &level));
    OK(fm_level_add_spawn(level, SPAWN));
    OK(fm_level_add_floor(level, TOP_OF_LADDER));
    return level;
}

static FmVenue venue_from_baked_navigation(FmGame game) {
    FmVenue venue;
    OK(fm_venue_build(game, make_level(), &venue));
    long sweeps_to_build = capsule_sweeps;
    REQUIRE(sweeps_to_build > 0);
    size_t count;
    OK(fm_venue_bake(venue, NULL, 0, &count));
    uint8_t *bytes = malloc(count);
    OK(fm_venue_bake(venue, bytes, count, &count));

    FmLevel level = make_level();
    OK(fm_level_use_baked(level, bytes, count));
    free(bytes);
    OK(fm_venue_build(game, level, &venue));
    REQUIRE(capsule_sweeps - sweeps_to_build < sweeps_to_build / 10);

    FmVenue refused;
    OK(fm_level_set_key(level, 2));
    REQUIRE(fm_venue_build(game, level, &refused) == FM_ERROR_FILE);
    return venue;
}

int main(void) {
    FmGame game;
    OK(fm_game_new(1, FM_Y_UP_RIGHT_HANDED, NULL, &game));
    FmWeapon rifle = {.size = sizeof rifle, .name = "rifle", .damage = 10, .interval = 0.2f};
    uint32_t weapon;
    OK(fm_game_add_weapon(game, &rifle, &weapon));
    FmBots bots;
    OK(fm_bots_new(venue_from_baked_navigation(game), SEED, &bots));
    FmBotOptions options = FM_NEW(FmBotOptions);
    FmPlayer bot;
    OK(fm_add_bot(bots, &options, &bot));

    FmLink ladder = {.size = sizeof ladder, .from = FOOT_OF_LADDER, .to = TOP_OF_LADDER, .seconds = 2};
    FmLinkId ladder_id;
    OK(fm_add_link(bots, &ladder, &ladder_id));
    FmVolume mines = {.size = sizeof mines, .corners = {{-2, 0, -1}, {-1, 1, 1}}};
    FmVolumeId mines_id;
    OK(fm_add_volume(bots, &mines, &mines_id));
    FmGeometry tile;
    FmGeometryId tile_id;
    OK(fm_geometry_from_triangles(game, TILE, 2, &tile));
    OK(fm_add_geometry(bots, tile, &tile_id));
    bool is_rebuilding;
    OK(fm_is_rebuilding(bots, &is_rebuilding));
    REQUIRE(is_rebuilding);
    OK(fm_finish_rebuilding(bots));

    FmPlayerState state = {.size = sizeof state, .position = SPAWN, .health = FULL_HEALTH, .on_ground = true};
    OK(fm_update(bots, bot, &state));
    OK(fm_order_guard(bots, bot, ON_THE_TILE));
    int ticks_on_ladder = 0;
    for (int tick = 0; tick < MAX_TICKS; tick++) {
        OK(fm_update(bots, bot, &state));
        OK(fm_think(bots, TICK_SECONDS));
        FmCommand command = FM_NEW(FmCommand);
        OK(fm_command(bots, bot, &command));
        ticks_on_ladder += command.link == ladder_id && command.climbing;
        OK(fm_move_bot(bots, bot, &state));
        REQUIRE(fabsf(state.position.x + 1.5f) > 0.5f || fabsf(state.position.z) > 1);
    }
    REQUIRE(ticks_on_ladder > 0);
    REQUIRE(fabsf(state.position.x - ON_THE_TILE.x) < 2 && fabsf(state.position.y - ON_THE_TILE.y) < 0.1f);

    OK(fm_remove_link(bots, ladder_id));
    OK(fm_remove_volume(bots, mines_id));
    OK(fm_remove_geometry(bots, tile_id));
    REQUIRE(fm_set_link(bots, ladder_id, &ladder) == FM_ERROR_STALE);
    puts("The bot is on the tile.");
    return 0;
}
