/* This program passes structs that are shorter and longer than the library's, as programs built with other headers do.
 * Each one is a heap block of exactly its `size`, so Valgrind reports any access beyond it. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "boxes.h"

#define REQUIRE(condition) require(condition, #condition, __LINE__)
#define OK(call) REQUIRE((call) == FM_OK)
#define COUNT(list) (sizeof(list) / sizeof *(list))
#define FIELD_SIZE(Type, field) sizeof(((Type *)0)->field)

/* These sizes end a struct just before a field, in the middle of one, and beyond all that the library knows. */
#define BEFORE(Type, field) offsetof(Type, field)
#define INSIDE(Type, field) (offsetof(Type, field) + FIELD_SIZE(Type, field) / 2)
#define LONGER(Type) (sizeof(Type) + EXTRA_BYTES)

#define RESIZED(value, size) resized(&(value), sizeof(value), size)
#define FIELD(Type, field) {offsetof(Type, field), FIELD_SIZE(Type, field), false}
#define VARYING_FIELD(Type, field) {offsetof(Type, field), FIELD_SIZE(Type, field), true}
#define CHECK_OUTPUT(Type, fill, fields) check_output(fill, sizeof(Type), fields, COUNT(fields))

enum { GARBAGE = 0xA5, EXTRA_BYTES = 16, SMALLEST_SIZE = 4, LARGEST_SIZE = 4095 };
enum { SEED = 1, FULL_HEALTH = 100, MAX_TICKS = 200 };
static const float TICK_SECONDS = 0.05f;
static const float TOLERANCE = 0.001f;
static const FmVec3 WEST_SPAWN = {-2, 0, 0};
static const FmVec3 EAST_SPAWN = {2, 0, 0};
static const Box FLOOR = {{-3, -1, -3}, {3, 0, 3}};

typedef struct {
    size_t offset;
    size_t size;
    /* The value differs from call to call, so the test can only see that it was written. */
    bool varies;
} Field;

typedef FmStatus (*Fill)(void *output);

static Boxes world = {&FLOOR, 1};
static void *latest_block;
static FmGame game;
static FmVenue venue;
static FmBots bots;
static FmPlayer west_bot;
static FmPlayer east_bot;
static FmItemId armour_item;
static FmBot running_bot;
static bool has_checked_callback_outputs;
static int destroyed_behaviours;

static void require(bool holds, const char *condition, int line) {
    if (!holds) {
        printf("line %d: %s is false; the last error was: %s\n", line, condition, fm_last_error());
        exit(1);
    }
}

static bool is_near(float value, float expected) {
    return fabsf(value - expected) < TOLERANCE;
}

static bool is_garbage(const unsigned char *block, size_t start, size_t end) {
    for (size_t i = start; i < end; i++) {
        if (block[i] != GARBAGE) return false;
    }
    return true;
}

static void set_size(void *block, uint32_t size) {
    memcpy(block, &size, sizeof size);
}

static uint32_t size_of_block(const void *block) {
    uint32_t size;
    memcpy(&size, block, sizeof size);
    return size;
}

/* Returns a block that is uninitialised apart from its size. It lasts until the next one is made. */
static void *uninitialised(size_t size) {
    free(latest_block);
    latest_block = malloc(size);
    set_size(latest_block, size);
    return latest_block;
}

static void *garbage(size_t size) {
    unsigned char *block = uninitialised(size);
    memset(block + SMALLEST_SIZE, GARBAGE, size - SMALLEST_SIZE);
    return block;
}

/* Returns a copy of a struct that is cut short, or extended with garbage. */
static void *resized(const void *value, size_t value_size, size_t size) {
    void *block = garbage(size);
    memcpy(block, value, size < value_size ? size : value_size);
    set_size(block, size);
    return block;
}

/* Checks that the fields within `size` match the whole struct's, and that every other byte is as it was. */
static void check_output_of_size(Fill fill, const unsigned char *whole, size_t size, const Field *fields,
                                 size_t count) {
    unsigned char *block = garbage(size);
    OK(fill(block));
    REQUIRE(size_of_block(block) == size);

    size_t checked_up_to = SMALLEST_SIZE;
    for (const Field *field = fields; field < fields + count; field++) {
        size_t end = field->offset + field->size;
        if (end > size) break;
        REQUIRE(is_garbage(block, checked_up_to, field->offset));
        REQUIRE(!is_garbage(block, field->offset, end));
        REQUIRE(field->varies || memcmp(block + field->offset, whole + field->offset, field->size) == 0);
        checked_up_to = end;
    }
    REQUIRE(is_garbage(block, checked_up_to, size));
}

static void check_output(Fill fill, size_t whole_size, const Field *fields, size_t count) {
    /* The whole struct starts uninitialised, so Valgrind reports it if the library acts on what was there. */
    unsigned char *whole = malloc(whole_size);
    set_size(whole, whole_size);
    OK(fill(whole));
    for (size_t size = SMALLEST_SIZE; size <= whole_size + EXTRA_BYTES; size++) {
        check_output_of_size(fill, whole, size, fields, count);
    }
    check_output_of_size(fill, whole, LARGEST_SIZE, fields, count);
    free(whole);
}

static FmStatus fill_movement(void *output) {
    return fm_game_movement(game, output);
}

static FmStatus fill_item(void *output) {
    return fm_item(bots, armour_item, output);
}

static FmStatus fill_command(void *output) {
    return fm_command(bots, west_bot, output);
}

static FmStatus fill_notice(void *output) {
    return fm_next_notice(bots, output);
}

static FmStatus fill_self(void *output) {
    return fm_bot_self(running_bot, output);
}

static FmStatus fill_contact(void *output) {
    return fm_bot_contact(running_bot, 0, output);
}

static FmMovement present_movement(void) {
    FmMovement movement = FM_NEW(FmMovement);
    OK(fm_game_movement(game, &movement));
    return movement;
}

static void test_movement(void) {
    FmMovement first = present_movement();
    first.speed = 5;
    first.gravity = 15;
    OK(fm_game_set_movement(game, RESIZED(first, LONGER(FmMovement))));

    FmMovement second = first;
    second.radius = 0.3f;
    second.speed = 9;
    second.gravity = 30;
    OK(fm_game_set_movement(game, RESIZED(second, INSIDE(FmMovement, speed))));
    REQUIRE(is_near(present_movement().radius, second.radius));
    REQUIRE(is_near(present_movement().speed, first.speed));
    REQUIRE(is_near(present_movement().gravity, first.gravity));

    FmMovement refused = first;
    refused.height = NAN;
    REQUIRE(fm_game_set_movement(game, RESIZED(refused, BEFORE(FmMovement, speed))) == FM_ERROR_INVALID);
    REQUIRE(is_near(present_movement().radius, second.radius));

    const Field fields[] = {
        FIELD(FmMovement, radius),      FIELD(FmMovement, height),    FIELD(FmMovement, crouch_height),
        FIELD(FmMovement, eye_height),  FIELD(FmMovement, speed),     FIELD(FmMovement, jump_height),
        FIELD(FmMovement, step_height), FIELD(FmMovement, max_slope), FIELD(FmMovement, gravity),
        FIELD(FmMovement, shape),       FIELD(FmMovement, sprint_factor), FIELD(FmMovement, crouch_factor),
        FIELD(FmMovement, aiming_factor), FIELD(FmMovement, quiet_factor), FIELD(FmMovement, air_control),
    };
    CHECK_OUTPUT(FmMovement, fill_movement, fields);
}

static void test_weapons(void) {
    FmWeapon weapon = {.name = "rifle", .damage = 10, .interval = 0.2f, .spread = NAN};
    uint32_t number;
    REQUIRE(fm_game_add_weapon(game, RESIZED(weapon, INSIDE(FmWeapon, name)), &number) == FM_ERROR_NULL);
    REQUIRE(fm_game_add_weapon(game, RESIZED(weapon, BEFORE(FmWeapon, interval)), &number) == FM_ERROR_INVALID);
    REQUIRE(fm_game_add_weapon(game, RESIZED(weapon, LONGER(FmWeapon)), &number) == FM_ERROR_INVALID);
    OK(fm_game_add_weapon(game, RESIZED(weapon, BEFORE(FmWeapon, spread)), &number));
    REQUIRE(number == 0);
}

static bool never_called_can_see(void *user, FmVec3 from, FmVec3 to) {
    (void)user;
    (void)from;
    (void)to;
    REQUIRE(false);
    return false;
}

static void test_collision_and_build_venue(void) {
    FmCollision collision = {
        .user = &world,
        .corners = {{-4, -1, -4}, {4, 4, 4}},
        .sweep = sweep_boxes,
        .can_see = never_called_can_see,
    };
    FmLevel level;
    REQUIRE(fm_level_from_collision(RESIZED(collision, INSIDE(FmCollision, sweep)), &level) == FM_ERROR_NULL);
    REQUIRE(strcmp(fm_last_error(), "sweep is NULL") == 0);
    OK(fm_level_from_collision(RESIZED(collision, INSIDE(FmCollision, can_see)), &level));
    OK(fm_level_add_spawn(level, WEST_SPAWN));
    OK(fm_venue_build(game, level, &venue));
    OK(fm_free(level));
}

static void test_bad_sizes_and_notices(void) {
    OK(fm_bots_new(venue, SEED, &bots));
    OK(fm_console(bots, "bot_quota 1", NULL));

    const uint32_t bad_sizes[] = {0, SMALLEST_SIZE - 1, LARGEST_SIZE + 1, UINT32_MAX};
    for (size_t i = 0; i < COUNT(bad_sizes); i++) {
        void *block = garbage(sizeof(FmNotice));
        set_size(block, bad_sizes[i]);
        REQUIRE(fm_game_set_movement(game, block) == FM_ERROR_INVALID);
        REQUIRE(fm_next_notice(bots, block) == FM_ERROR_INVALID);
        REQUIRE(strstr(fm_last_error(), "set it to sizeof(FmNotice)") != NULL);
        REQUIRE(is_garbage(block, SMALLEST_SIZE, sizeof(FmNotice)));
    }

    /* The calls that failed must have left the notice in the queue. */
    FmNotice *notice = uninitialised(BEFORE(FmNotice, text));
    OK(fm_next_notice(bots, notice));
    REQUIRE(notice->kind == FM_NOTICE_JOINED);
    while (notice->kind != FM_NOTICE_NONE) {
        OK(fm_next_notice(bots, notice));
    }

    const Field fields[] = {FIELD(FmNotice, kind), FIELD(FmNotice, player), VARYING_FIELD(FmNotice, text)};
    CHECK_OUTPUT(FmNotice, fill_notice, fields);
    OK(fm_free(bots));
}

static void test_bot_options(void) {
    FmBotOptions options = {.name = "Ranger", .team = FM_RED};
    const char *name;
    uint32_t team;

    OK(fm_add_bot(bots, RESIZED(options, INSIDE(FmBotOptions, name)), &west_bot));
    OK(fm_name(bots, west_bot, &name));
    REQUIRE(strcmp(name, options.name) != 0);
    OK(fm_team(bots, west_bot, &team));
    REQUIRE(team == FM_NO_TEAM);

    OK(fm_add_bot(bots, RESIZED(options, LONGER(FmBotOptions)), &east_bot));
    OK(fm_name(bots, east_bot, &name));
    REQUIRE(strcmp(name, options.name) == 0);
    OK(fm_team(bots, east_bot, &team));
    REQUIRE(team == FM_RED);
}

static void test_items(void) {
    FmItem given = {.kind = FM_ITEM_ARMOUR, .amount = 50, .position = {0, 0, -2}, .respawn = 9, .is_away = true};
    FmItem stored = FM_NEW(FmItem);

    OK(fm_add_item(bots, RESIZED(given, BEFORE(FmItem, respawn)), &armour_item));
    OK(fm_item(bots, armour_item, &stored));
    REQUIRE(stored.amount == given.amount);
    REQUIRE(is_near(stored.position.z, given.position.z));
    REQUIRE(stored.respawn == 0);
    REQUIRE(!stored.is_away);

    OK(fm_set_item(bots, armour_item, RESIZED(given, LONGER(FmItem))));
    OK(fm_item(bots, armour_item, &stored));
    REQUIRE(stored.respawn == given.respawn);
    REQUIRE(stored.is_away);

    const Field fields[] = {
        FIELD(FmItem, kind),     FIELD(FmItem, amount),  FIELD(FmItem, weapon),
        FIELD(FmItem, position), FIELD(FmItem, respawn), FIELD(FmItem, is_away),
    };
    CHECK_OUTPUT(FmItem, fill_item, fields);
}

static void test_barriers(void) {
    FmBarrier wall = {.corners = {{-0.2f, 0, -3}, {0.2f, 3, 3}}, .state = FM_BARRIER_SHUT};
    FmVec3 west_eye = {WEST_SPAWN.x, 1, 0};
    FmVec3 east_eye = {EAST_SPAWN.x, 1, 0};
    FmBarrierId barrier;
    bool is_clear;

    OK(fm_add_barrier(bots, RESIZED(wall, LONGER(FmBarrier)), &barrier));
    OK(fm_think(bots, TICK_SECONDS));
    OK(fm_is_clear(bots, west_eye, east_eye, &is_clear));
    REQUIRE(!is_clear);

    OK(fm_set_barrier(bots, barrier, RESIZED(wall, BEFORE(FmBarrier, state))));
    OK(fm_think(bots, TICK_SECONDS));
    OK(fm_is_clear(bots, west_eye, east_eye, &is_clear));
    REQUIRE(is_clear);
    OK(fm_remove_barrier(bots, barrier));
}

static void test_objectives(void) {
    FmObjective zone = {.kind = FM_OBJECTIVE_ZONE, .radius = 1};
    FmObjectiveId objective;
    OK(fm_add_objective(bots, RESIZED(zone, BEFORE(FmObjective, dropped_at)), &objective));
    OK(fm_set_objective(bots, objective, RESIZED(zone, LONGER(FmObjective))));
    OK(fm_remove_objective(bots, objective));
}

static FmPlayerState facing_the_middle(FmVec3 position) {
    FmPlayerState state = FM_NEW(FmPlayerState);
    state.position = position;
    state.aim.x = -position.x;
    state.health = FULL_HEALTH;
    state.on_ground = true;
    return state;
}

static void play_tick(void) {
    FmPlayerState west = facing_the_middle(WEST_SPAWN);
    FmPlayerState east = facing_the_middle(EAST_SPAWN);
    OK(fm_update(bots, west_bot, RESIZED(west, BEFORE(FmPlayerState, crouched))));
    OK(fm_update(bots, east_bot, RESIZED(east, LONGER(FmPlayerState))));
    OK(fm_think(bots, TICK_SECONDS));
}

static void check_callback_outputs(void *user, FmBot bot) {
    (void)user;
    FmSelf self = FM_NEW(FmSelf);
    OK(fm_bot_self(bot, &self));
    REQUIRE(self.id == west_bot);
    REQUIRE(self.health == FULL_HEALTH);
    if (self.contacts == 0) return;

    const Field self_fields[] = {
        FIELD(FmSelf, id),     FIELD(FmSelf, enemy),    FIELD(FmSelf, time),           FIELD(FmSelf, position),
        FIELD(FmSelf, health), FIELD(FmSelf, contacts), VARYING_FIELD(FmSelf, random), FIELD(FmSelf, weapon),
        FIELD(FmSelf, magazine), FIELD(FmSelf, is_throwing),
    };
    const Field contact_fields[] = {
        FIELD(FmContact, player), FIELD(FmContact, position), FIELD(FmContact, age), FIELD(FmContact, is_enemy),
    };
    running_bot = bot;
    CHECK_OUTPUT(FmSelf, fill_self, self_fields);
    CHECK_OUTPUT(FmContact, fill_contact, contact_fields);
    has_checked_callback_outputs = true;
}

static void count_destruction(void *user) {
    (void)user;
    destroyed_behaviours++;
}

static void test_behaviours(void) {
    FmBehaviour behaviour = {.name = "check outputs", .update = check_callback_outputs, .destroy = count_destruction};
    REQUIRE(fm_set_brain(bots, west_bot, RESIZED(behaviour, INSIDE(FmBehaviour, update))) == FM_ERROR_NULL);
    REQUIRE(strcmp(fm_last_error(), "update is NULL") == 0);
    OK(fm_set_brain(bots, west_bot, RESIZED(behaviour, LONGER(FmBehaviour))));
    OK(fm_set_brain(bots, west_bot, RESIZED(behaviour, INSIDE(FmBehaviour, destroy))));
    for (int tick = 0; tick < MAX_TICKS && !has_checked_callback_outputs; tick++) {
        play_tick();
    }
    REQUIRE(has_checked_callback_outputs);
}

static void test_commands(void) {
    const Field fields[] = {
        FIELD(FmCommand, aim),    FIELD(FmCommand, velocity), FIELD(FmCommand, forward),
        FIELD(FmCommand, right),  FIELD(FmCommand, weapon),   FIELD(FmCommand, jump),
        FIELD(FmCommand, crouch), FIELD(FmCommand, fire),     FIELD(FmCommand, secondary_fire),
        FIELD(FmCommand, reload), FIELD(FmCommand, operate),  FIELD(FmCommand, link),
        FIELD(FmCommand, link_kind), FIELD(FmCommand, link_destination), FIELD(FmCommand, climbing),
        FIELD(FmCommand, sights), FIELD(FmCommand, sprint),
    };
    CHECK_OUTPUT(FmCommand, fill_command, fields);
}

/* A player's state is the one struct that a call both reads and writes. */
static void test_moving(void) {
    FmPlayerState start = facing_the_middle(EAST_SPAWN);
    FmPlayerState whole = start;
    OK(fm_move_bot(bots, west_bot, &whole));
    REQUIRE(whole.position.x != start.position.x);

    FmPlayerState *shorter = RESIZED(start, INSIDE(FmPlayerState, velocity));
    OK(fm_move_bot(bots, west_bot, shorter));
    REQUIRE(shorter->size == INSIDE(FmPlayerState, velocity));
    REQUIRE(shorter->position.x == whole.position.x);

    FmPlayerState *longer = RESIZED(start, LONGER(FmPlayerState));
    OK(fm_move_bot(bots, west_bot, longer));
    REQUIRE(longer->size == LONGER(FmPlayerState));
    REQUIRE(longer->position.x == whole.position.x);
    REQUIRE(longer->health == FULL_HEALTH);
    REQUIRE(is_garbage((unsigned char *)longer, sizeof(FmPlayerState), LONGER(FmPlayerState)));
}

int main(void) {
    OK(fm_game_new(1, FM_Y_UP_RIGHT_HANDED, NULL, &game));
    test_movement();
    test_weapons();
    test_collision_and_build_venue();
    test_bad_sizes_and_notices();

    OK(fm_bots_new(venue, SEED, &bots));
    test_bot_options();
    test_items();
    test_barriers();
    test_objectives();
    test_behaviours();
    test_commands();
    test_moving();

    OK(fm_free(bots));
    /* Of the three behaviours, only the longer one had room for its `destroy` callback. */
    REQUIRE(destroyed_behaviours == 1);
    OK(fm_free(venue));
    OK(fm_free(game));
    free(latest_block);
    puts("Every size was respected.");
    return 0;
}
