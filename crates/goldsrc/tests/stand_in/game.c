/* A stand-in for a game's library. It prints what happens, for the tests to read.

   Players have a pistol. In the folder `si` they also have a briefcase, which takes scientists. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "interface.h"

enum { PISTOL = 2, BRIEFCASE = 1, BULLETS = 1, NO_AMMO = -1, RESERVE = 68, CLIP_SIZE = 7 };
enum { FULL_HEALTH = 100, DAMAGE = 34, TARGET_RADIUS = 24, ARMS_LENGTH = 72, SPAWN_DISTANCE = 300 };
enum { AMMO_LIMIT = 250, NO_LIMIT = -1, HUD_COLUMN = 0, HUD_ROW = 0, NO_FLAGS = 0 };
enum { TO_ONE = 1, TO_ALL = 2 };
static const float FLOOR_CLEARANCE = 0.03125f;
static const float REFIRE_SECONDS = 0.3f;

typedef struct {
    int weapon;
    int clip;
    float ready_at;
} Player;

static Function engine[ENGINE_PLACE_COUNT];
static void *globals;
static Player players[CLIENT_COUNT + 1];
static int weapon_list_message, weapon_message, ammo_message, death_message, team_message;
static bool is_industry;

static int index_of(Entity *entity) { return CALL(engine, INDEX_OF_ENTITY, int, Entity *)(entity); }
static Entity *entity_at(int index) { return CALL(engine, ENTITY_BY_INDEX, Entity *, int)(index); }
static const char *word(int index) { return CALL(engine, COMMAND_WORD, const char *, int)(index); }
static void write_byte(int value) { CALL(engine, WRITE_BYTE, void, int)(value); }
static void write_string(const char *text) { CALL(engine, WRITE_STRING, void, const char *)(text); }

static const char *class_of(Entity *entity) {
    return CALL(engine, STRING_BY_ID, const char *, int)(CLASS(entity));
}

static const char *info(Entity *player, const char *key) {
    void *buffer = CALL(engine, INFO_BUFFER, void *, Entity *)(player);
    return CALL(engine, INFO_VALUE, const char *, void *, const char *)(buffer, key);
}

static void begin_message(int id, Entity *recipient) {
    int audience = recipient ? TO_ONE : TO_ALL;
    CALL(engine, MESSAGE_BEGIN, void, int, int, float *, Entity *)(audience, id, NULL, recipient);
}

static void end_with_bytes(const int *bytes, int count) {
    for (int index = 0; index < count; index++) {
        write_byte(bytes[index]);
    }
    engine[MESSAGE_END]();
}

static void list_weapon(Entity *player, const char *class, int number, int ammo) {
    begin_message(weapon_list_message, player);
    write_string(class);
    end_with_bytes((int[]){ammo, AMMO_LIMIT, NO_AMMO, NO_LIMIT, HUD_COLUMN, HUD_ROW, number, NO_FLAGS}, 8);
}

static void show_weapon(Entity *player) {
    const Player *state = &players[index_of(player)];
    begin_message(weapon_message, player);
    end_with_bytes((int[]){true, state->weapon, state->weapon == PISTOL ? state->clip : -1}, 3);
}

static void spawn_player(Entity *player) {
    float bearing = (float)index_of(player);
    ORIGIN(player)[X] = SPAWN_DISTANCE * cosf(bearing);
    ORIGIN(player)[Y] = SPAWN_DISTANCE * sinf(bearing);
    ORIGIN(player)[Z] = HALF_HEIGHT + FLOOR_CLEARANCE;
    LOCAL_MIN(player)[Z] = -HALF_HEIGHT;
    HEALTH(player) = FULL_HEALTH;
    SOLIDITY(player) = true;
    FLAGS(player) = FLAG_ON_GROUND;
    WEAPONS(player) = 1 << PISTOL | is_industry << BRIEFCASE;
    players[index_of(player)] = (Player){PISTOL, CLIP_SIZE, 0};
    show_weapon(player);
    begin_message(ammo_message, player);
    end_with_bytes((int[]){BULLETS, RESERVE}, 2);
}

static void announce_team(Entity *player) {
    begin_message(team_message, NULL);
    write_byte(index_of(player));
    write_string(info(player, "model"));
    engine[MESSAGE_END]();
}

static void put_in_server(Entity *player) {
    list_weapon(player, is_industry ? "weapon_colt" : "weapon_9mmhandgun", PISTOL, BULLETS);
    list_weapon(player, "weapon_briefcase", BRIEFCASE, NO_AMMO);
    announce_team(player);
    spawn_player(player);
}

static float distance(Entity *a, Entity *b) {
    return hypotf(ORIGIN(a)[X] - ORIGIN(b)[X], ORIGIN(a)[Y] - ORIGIN(b)[Y]);
}

static bool is_aiming_at(Entity *player, Entity *target) {
    float yaw = VIEW(player)[YAW] * RADIANS_PER_DEGREE;
    float x = ORIGIN(target)[X] - ORIGIN(player)[X];
    float y = ORIGIN(target)[Y] - ORIGIN(player)[Y];
    return x * cosf(yaw) + y * sinf(yaw) > 0 && fabsf(x * sinf(yaw) - y * cosf(yaw)) < TARGET_RADIUS;
}

static void announce_kill(Entity *killer, Entity *victim) {
    bool is_player = index_of(victim) <= CLIENT_COUNT;
    printf("%s killed %s\n", info(killer, "name"), is_player ? info(victim, "name") : class_of(victim));
    if (is_player) {
        begin_message(death_message, NULL);
        write_byte(index_of(killer));
        write_byte(index_of(victim));
        write_string("pistol");
        engine[MESSAGE_END]();
    }
}

static void fire(Entity *player) {
    for (int index = 1; index < ENTITY_COUNT; index++) {
        Entity *target = entity_at(index);
        if (target != player && SOLIDITY(target) && HEALTH(target) > 0 && is_aiming_at(player, target)) {
            HEALTH(target) -= DAMAGE;
            if (HEALTH(target) <= 0) {
                announce_kill(player, target);
            }
        }
    }
}

static Entity *find_near(Entity *player, const char *class) {
    for (int index = CLIENT_COUNT + 1; index < ENTITY_COUNT; index++) {
        Entity *entity = entity_at(index);
        if (!IS_FREE(entity) && strcmp(class_of(entity), class) == 0 && distance(player, entity) < ARMS_LENGTH) {
            return entity;
        }
    }
    return NULL;
}

static void swing_briefcase(Entity *player) {
    Entity *scientist = find_near(player, "monster_scientist");
    if (scientist && TEAM(scientist) != TEAM(player)) {
        int class = CALL(engine, NEW_STRING, int, const char *)("carry_scientist");
        Entity *carried = CALL(engine, CREATE_NAMED_ENTITY, Entity *, int)(class);
        TEAM(carried) = TEAM(scientist);
        FOLLOWS(carried) = player;
        IS_FREE(scientist) = true;
    }
}

static void carry(Entity *player) {
    Entity *administrator = find_near(player, "info_administrator");
    for (int index = CLIENT_COUNT + 1; index < ENTITY_COUNT; index++) {
        Entity *carried = entity_at(index);
        if (IS_FREE(carried) || FOLLOWS(carried) != player) {
            continue;
        }
        memcpy(ORIGIN(carried), ORIGIN(player), 2 * sizeof(float));
        if (administrator && TEAM(administrator) == TEAM(player)) {
            printf("%s delivered a scientist\n", info(player, "name"));
            IS_FREE(carried) = true;
        }
    }
}

/* As in Half-Life, a held trigger keeps an empty weapon from reloading. */
static void after_move(Entity *player) {
    Player *state = &players[index_of(player)];
    bool is_firing = BUTTONS(player) & (BUTTON_ATTACK | BUTTON_SECONDARY);
    carry(player);
    if (TIME(globals) < state->ready_at || !(is_firing || BUTTONS(player) & BUTTON_RELOAD)) {
        return;
    }
    state->ready_at = TIME(globals) + REFIRE_SECONDS;
    if (HEALTH(player) <= 0) {
        spawn_player(player);
    } else if (!is_firing) {
        state->clip = CLIP_SIZE;
    } else if (state->weapon == BRIEFCASE) {
        swing_briefcase(player);
    } else if (state->clip > 0) {
        state->clip--;
        fire(player);
    }
    show_weapon(player);
}

static void client_command(Entity *player) {
    printf("%s typed %s %s\n", info(player, "name"), word(0), word(1));
    if (strncmp(word(0), "weapon_", strlen("weapon_")) == 0) {
        players[index_of(player)].weapon = strcmp(word(0), "weapon_briefcase") == 0 ? BRIEFCASE : PISTOL;
        show_weapon(player);
    } else if (strcmp(word(0), "setteam") == 0) {
        TEAM(player) = atoi(word(1)) - 1;
    }
}

/* A real game takes the spread of a shot from the seed. */
static void command_start(Entity *player, void *input, unsigned seed) {
    (void)input;
    if (seed == 0 && BUTTONS(player) & BUTTON_ATTACK) {
        puts("fault: a shot has no seed");
    }
}

/* A game with bots of its own would take such a player for one of them. */
static void start_frame(void) {
    for (int index = 1; index <= CLIENT_COUNT; index++) {
        if (FLAGS(entity_at(index)) & FLAG_FAKE_CLIENT) {
            puts("fault: the game sees a fake client that is not its own");
        }
    }
}

static int register_message(const char *name) {
    return CALL(engine, REGISTER_MESSAGE, int, const char *, int)(name, -1);
}

static void game_init(void) {
    char folder[4096];
    CALL(engine, GAME_FOLDER, void, char *)(folder);
    is_industry = strcmp(folder, "si") == 0;
    weapon_list_message = register_message("WeaponList");
    weapon_message = register_message("CurWeapon");
    ammo_message = register_message("AmmoX");
    death_message = register_message("DeathMsg");
    team_message = register_message("TeamInfo");
}

static Entity *create_object(void *variables) {
    Entity *entity = (Entity *)((char *)variables - VARIABLES_OFFSET);
    GAME_OBJECT(entity) = entity;
    return entity;
}

static void create_monster(void *variables) {
    Entity *monster = create_object(variables);
    HEALTH(monster) = FULL_HEALTH;
    SOLIDITY(monster) = !is_industry;
    for (int axis = X; axis <= Z; axis++) {
        WORLD_MIN(monster)[axis] = ORIGIN(monster)[axis] - (axis == Z ? 0 : TARGET_RADIUS / 2);
        WORLD_MAX(monster)[axis] = WORLD_MIN(monster)[axis] + TARGET_RADIUS;
    }
}

/* The engine finds these by their names. */
void player(void *variables) { create_object(variables); }
void info_administrator(void *variables) { create_object(variables); }
void carry_scientist(void *variables) { create_object(variables); }
void monster_scientist(void *variables) { create_monster(variables); }
void monster_headcrab(void *variables) { create_monster(variables); }

void GiveFnptrsToDll(Function *table, void *engine_globals) {
    memcpy(engine, table, sizeof engine);
    globals = engine_globals;
}

int GetEntityAPI(Function *table, int version) {
    table[GAME_INIT] = game_init;
    table[CLIENT_PUT_IN_SERVER] = (Function)put_in_server;
    table[CLIENT_COMMAND] = (Function)client_command;
    table[CLIENT_INFO_CHANGED] = (Function)announce_team;
    table[PLAYER_AFTER_MOVE] = (Function)after_move;
    table[START_FRAME] = start_frame;
    table[COMMAND_START] = (Function)command_start;
    return version == INTERFACE_VERSION;
}
