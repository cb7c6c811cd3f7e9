/* A whole small game in C: two rooms of boxes with a door between them, its own movement, a rifle and a cannon. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "boxes.h"

#define CHECK(call) ((call) == FM_OK ? (void)0 : (fprintf(stderr, "%s: %s\n", #call, fm_last_error()), exit(1)))
#define COUNT(list) ((int)(sizeof(list) / sizeof *(list)))

enum { RIFLE, CANNON, PLAYERS = 4 };
static const float DT = 1.0f / 60, GRAVITY = 20, JUMP_SPEED = 6.7f, EYES = 1.65f, SKIN = 0.005f;
static const FmVec3 HALF_BODY = {0.4f, 0.9f, 0.4f};
static const FmVec3 SPAWNS[] = {{-12, 0, -6}, {12, 0, 6}, {-12, 0, 6}, {12, 0, -6}};
static const Box BOXES[] = {
    {{-15, -1, -9}, {15, 0, 9}},                                                    /* the floor */
    {{-15, 0, -9}, {-14, 4, 9}},      {{14, 0, -9}, {15, 4, 9}},                    /* the outer walls */
    {{-15, 0, -9}, {15, 4, -8}},      {{-15, 0, 8}, {15, 4, 9}},
    {{-0.3f, 0, -8}, {0.3f, 4, -1.5f}}, {{-0.3f, 0, 1.5f}, {0.3f, 4, 8}},           /* the wall between the rooms */
    {{6, 0, -1.5f}, {9, 0.9f, 1.5f}}, {{-8, 0, -2}, {-6, 4, 2}},                    /* a crate to jump on, and a pillar */
    {{-0.2f, 0, -1.5f}, {0.2f, 4, 1.5f}},                                           /* the door, which comes last */
};
static const FmWeapon WEAPONS[] = {
    {.size = sizeof(FmWeapon), .name = "rifle", .damage = 10, .interval = 0.2f},
    {.size = sizeof(FmWeapon), .name = "cannon", .damage = 70, .interval = 0.7f, .rounds = 10, .is_picked_up = true},
};

/* Bots are told of the door as a barrier, so the level that they get leaves it out. */
static Boxes level = {BOXES, COUNT(BOXES) - 1}, solids = {BOXES, COUNT(BOXES)};
static FmBots bots;
static struct Player { FmPlayer id; FmPlayerState state; int kills; } players[PLAYERS];
static struct Pickup { FmItem item; FmItemId id; float back_at; int taken; } pickups[] = {
    {.item = {.size = sizeof(FmItem), .kind = FM_ITEM_WEAPON, .weapon = CANNON, .position = {7.5f, 0.9f, 0}, .respawn = 10}},
    {.item = {.size = sizeof(FmItem), .kind = FM_ITEM_HEALTH, .amount = 50, .position = {-11, 0, 0}, .respawn = 10}},
};

static FmVec3 along(FmVec3 from, FmVec3 way, float share) {
    return (FmVec3){from.x + way.x * share, from.y + way.y * share, from.z + way.z * share};
}

static FmVec3 above(FmVec3 place, float height) {
    return along(place, (FmVec3){0, 1, 0}, height);
}

/* Takes the velocity that the bot wants, and slides along whatever is in the way. */
static void move(FmPlayerState *state, const FmCommand *command) {
    float rise = command->jump && state->on_ground ? JUMP_SPEED : state->velocity.y;
    FmVec3 velocity = {command->velocity.x, rise - GRAVITY * DT, command->velocity.z};
    state->on_ground = false;
    for (float left = DT, bumps = 0; left > 0 && bumps < 4; bumps++) {
        FmVec3 centre = above(state->position, HALF_BODY.y);
        FmHit hit = FM_NEW(FmHit);
        if (!sweep_boxes(&solids, centre, along(centre, velocity, left), HALF_BODY, &hit) || hit.starts_inside) {
            state->position = along(state->position, velocity, left);
            break;
        }
        state->position = along(along(state->position, velocity, left * hit.fraction), hit.normal, SKIN);
        state->on_ground |= hit.normal.y > 0;
        velocity = (FmVec3){hit.normal.x ? 0 : velocity.x, hit.normal.y ? 0 : velocity.y, hit.normal.z ? 0 : velocity.z};
        left *= 1 - hit.fraction;
    }
    state->velocity = velocity;
}

static void shoot(struct Player *shooter, const FmCommand *command) {
    FmVec3 eye = above(shooter->state.position, EYES), far = along(eye, command->aim, 100), ray = {0, 0, 0};
    FmHit nearest = FM_NEW(FmHit);
    struct Player *victim = NULL;
    sweep_boxes(&solids, eye, far, ray, &nearest);
    for (struct Player *other = players; other < players + PLAYERS; other++) {
        FmVec3 at = other->state.position;
        Box body = {{at.x - 0.4f, at.y, at.z - 0.4f}, {at.x + 0.4f, at.y + 1.8f, at.z + 0.4f}};
        FmHit hit = FM_NEW(FmHit);
        if (other != shooter && other->state.health > 0 && sweep_boxes(&(Boxes){&body, 1}, eye, far, ray, &hit) && hit.fraction < nearest.fraction)
            nearest = hit, victim = other;
    }
    shooter->state.cooldown = WEAPONS[command->weapon].interval;
    CHECK(fm_report_shot(bots, shooter->id, command->weapon));
    if (!victim) return;
    CHECK(fm_report_damage(bots, victim->id, shooter->id, WEAPONS[command->weapon].damage));
    shooter->kills += (victim->state.health -= WEAPONS[command->weapon].damage) <= 0;
}

static void touch_pickups(struct Player *player, float time) {
    for (struct Pickup *pickup = pickups; pickup < pickups + COUNT(pickups); pickup++) {
        FmVec3 offset = along(pickup->item.position, player->state.position, -1);
        if (time < pickup->back_at || hypotf(offset.x, offset.z) > 0.8f || fabsf(offset.y) > 0.5f) continue;
        if (pickup->item.kind == FM_ITEM_HEALTH) player->state.health = (int)fminf(100, (float)player->state.health + 50);
        pickup->back_at = time + pickup->item.respawn, pickup->taken++;
        CHECK(fm_report_pickup(bots, player->id, pickup->id));
    }
}

static void set_up(void) {
    FmGame game;
    FmLevel draft;
    FmVenue venue;
    FmCollision collision = {.size = sizeof collision, .user = &level, .corners = {{-15, -1, -9}, {15, 4, 9}}, .sweep = sweep_boxes};
    FmMovement movement = FM_NEW(FmMovement);
    CHECK(fm_game_new(1, FM_Y_UP_RIGHT_HANDED, NULL, &game));
    CHECK(fm_game_movement(game, &movement));
    movement.crouch_height = movement.height, movement.step_height = 0.05f; /* This game has neither crouching nor steps. */
    CHECK(fm_game_set_movement(game, &movement));
    for (uint32_t i = 0, number; i < COUNT(WEAPONS); i++) CHECK(fm_game_add_weapon(game, &WEAPONS[i], &number));
    CHECK(fm_level_from_collision(&collision, &draft));
    for (int i = 0; i < COUNT(SPAWNS); i++) CHECK(fm_level_add_spawn(draft, SPAWNS[i]));
    CHECK(fm_venue_build(game, draft, &venue));
    CHECK(fm_bots_new(venue, 1, &bots));
    CHECK(fm_free(game)), CHECK(fm_free(draft)), CHECK(fm_free(venue));
    for (int i = 0; i < COUNT(pickups); i++) CHECK(fm_add_item(bots, &pickups[i].item, &pickups[i].id));
    for (int i = 0; i < PLAYERS; i++) {
        CHECK(fm_add_bot(bots, &(FmBotOptions){.size = sizeof(FmBotOptions), .skill = (float)i}, &players[i].id));
        players[i].state.size = sizeof(FmPlayerState);
    }
}

int main(void) {
    set_up();
    FmBarrier door = {.size = sizeof door, .corners = {{-0.2f, 0, -1.5f}, {0.2f, 4, 1.5f}}};
    FmBarrierId door_id;
    CHECK(fm_add_barrier(bots, &door, &door_id));
    float shuts_at = 0;
    int openings = 0, kills = 0, spawns = 0;
    for (int tick = 0; tick < 180 * 60; tick++) {
        float time = (float)tick * DT;
        for (struct Player *player = players; player < players + PLAYERS; player++)
            if (fabsf(player->state.position.x) < 0.6f && time < shuts_at + DT) shuts_at = fmaxf(shuts_at, time + 0.2f); /* It waits for whoever is in it. */
        door.state = time < shuts_at ? FM_BARRIER_OPEN : FM_BARRIER_SHUT;
        solids.count = COUNT(BOXES) - (door.state == FM_BARRIER_OPEN);
        CHECK(fm_set_barrier(bots, door_id, &door));
        for (struct Pickup *pickup = pickups; pickup < pickups + COUNT(pickups); pickup++) {
            pickup->item.is_away = time < pickup->back_at;
            CHECK(fm_set_item(bots, pickup->id, &pickup->item));
        }
        for (int i = 0; i < PLAYERS; i++) CHECK(fm_update(bots, players[i].id, &players[i].state));
        CHECK(fm_think(bots, DT));
        for (struct Player *player = players; player < players + PLAYERS; player++) {
            FmCommand command = FM_NEW(FmCommand);
            CHECK(fm_command(bots, player->id, &command));
            if (player->state.health <= 0) {
                if (command.fire) player->state = (FmPlayerState){.size = sizeof(FmPlayerState), .position = above(SPAWNS[spawns++ % 4], SKIN), .health = 100};
                continue;
            }
            if (command.operate && time >= shuts_at) shuts_at = time + 3, openings++;
            move(&player->state, &command);
            touch_pickups(player, time);
            if ((player->state.cooldown -= DT) <= 0 && command.fire) shoot(player, &command);
        }
    }
    for (int i = 0; i < PLAYERS; i++) {
        const char *name;
        CHECK(fm_name(bots, players[i].id, &name));
        printf("%-10s skill %d  %3d kills\n", name, i, players[i].kills);
        kills += players[i].kills;
    }
    printf("%d cannons and %d health packs taken, %d doors opened\n", pickups[0].taken, pickups[1].taken, openings);
    CHECK(fm_free(bots));
    return kills < 20 || pickups[0].taken < 5 || pickups[1].taken < 1 || openings < 3;
}
