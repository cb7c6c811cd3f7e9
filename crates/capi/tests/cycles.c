/* Adds, kicks and changes level in mid-fight, with a bad call of each kind in between. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "boxes.h"

#define EXPECT(status, call)                                                          \
    if ((call) != (status)) {                                                         \
        printf("line %d: %s is not %s: %s\n", __LINE__, #call, #status, fm_last_error()); \
        exit(1);                                                                      \
    }
#define OK(call) EXPECT(FM_OK, call)

enum { PLAYERS = 3, CYCLES = 1000 };
static const Box SMALL[] = {{{-3, -1, -3}, {3, 0, 3}}}, LARGER[] = {{{-4, -1, -3}, {4, 0, 3}}, {{2, 0, 2}, {3, 1, 3}}};
static Boxes worlds[] = {{SMALL, 1}, {LARGER, 2}};
static FmBots bots;
static FmBot last_turn;
static int alive_behaviours, updates, lines, shots;

static void brawl(void *user, FmBot bot) {
    FmSelf self = FM_NEW(FmSelf);
    OK(fm_bot_self(last_turn = bot, &self));
    OK(self.enemy ? fm_bot_fight(bot, self.enemy) : fm_bot_go_to(bot, *(FmVec3 *)user, NULL));
    EXPECT(FM_ERROR_BUSY, fm_think(bots, 0.05f));
    updates++;
}

static void forget(void *user) {
    free(user);
    alive_behaviours--;
}

static void count_line(void *user, uint32_t meaning, FmVec3 from, FmVec3 to) {
    *(int *)user += meaning == FM_LINE_VIEW_CONE && isfinite(from.x + to.x);
}

static FmPlayer add(int cycle) {
    FmBotOptions options = {.size = sizeof options, .skill = 3, .brain = cycle % 4 ? FM_BRAIN_TACTICIAN : cycle / 4 % 6};
    FmPlayer bot;
    OK(fm_add_bot(bots, &options, &bot));
    if (cycle % 3 == 0) {
        FmBehaviour brain = {.size = sizeof brain, .name = "brawl", .user = calloc(1, sizeof(FmVec3)), .update = brawl, .destroy = forget};
        alive_behaviours++;
        OK(cycle % 2 ? fm_set_brain(bots, bot, &brain) : fm_interrupt(bots, bot, &brain, "the test says so"));
    }
    return bot;
}

static FmPlayerState spawned(int slot) {
    FmPlayerState state = {.size = sizeof state, .position = {2.0f * (float)(slot - 1), 0, 0}, .health = 100, .on_ground = true};
    return state;
}

static void make_bad_calls(FmPlayer gone, FmPlayer present, FmVenue freed) {
    FmPlayerState state = spawned(0);
    FmCommand command = FM_NEW(FmCommand), untagged = {0};
    EXPECT(FM_ERROR_STALE, fm_command(bots, gone, &command));
    EXPECT(FM_ERROR_STALE, fm_update(bots, gone, &state));
    EXPECT(FM_ERROR_STALE, fm_remove(bots, gone));
    EXPECT(FM_ERROR_STALE, fm_change_level(bots, freed));
    EXPECT(FM_ERROR_STALE, fm_think(present, 0.05f));
    EXPECT(FM_ERROR_STALE, fm_bot_stand(last_turn));
    EXPECT(FM_ERROR_NULL, fm_update(bots, present, NULL));
    EXPECT(FM_ERROR_NULL, fm_add_bot(bots, NULL, NULL));
    EXPECT(FM_ERROR_NULL, fm_console(bots, NULL, NULL));
    EXPECT(FM_ERROR_INVALID, fm_command(bots, present, &untagged));
    EXPECT(FM_ERROR_INVALID, fm_report_shot(bots, present, 7));
    EXPECT(FM_ERROR_INVALID, fm_think(bots, 0));
    EXPECT(FM_ERROR_INVALID, fm_think(bots, 1e30f));
    EXPECT(FM_ERROR_INVALID, fm_think(bots, NAN));
    state.position.y = NAN;
    EXPECT(FM_ERROR_INVALID, fm_update(bots, present, &state));
    EXPECT(true, strstr(fm_last_error(), "position") != NULL);
}

int main(void) {
    FmGame game;
    FmVenue venues[3];
    FmWeapon gun = {.size = sizeof gun, .name = "gun", .damage = 1, .interval = 0.1f};
    uint32_t weapon;
    OK(fm_game_new(1, FM_Y_UP_RIGHT_HANDED, NULL, &game));
    OK(fm_game_add_weapon(game, &gun, &weapon));
    for (int i = 0; i < 3; i++) {
        FmCollision collision = {.size = sizeof collision, .user = &worlds[i % 2], .corners = {{-5, -1, -5}, {5, 4, 5}}, .sweep = sweep_boxes};
        FmLevel level;
        OK(fm_level_from_collision(&collision, &level));
        OK(fm_level_add_spawn(level, spawned(1).position));
        OK(fm_venue_build(game, level, &venues[i]));
        OK(fm_free(level));
    }
    OK(fm_free(venues[2]));
    EXPECT(FM_ERROR_STALE, fm_free(venues[2]));
    OK(fm_bots_new(venues[0], 1, &bots));

    FmPlayer players[PLAYERS];
    FmPlayerState states[PLAYERS];
    for (int i = 0; i < PLAYERS; i++) players[i] = add(i);
    int cycle = 0;
    for (; cycle < CYCLES; cycle++) {
        FmItem item = {.size = sizeof item, .kind = FM_ITEM_ARMOUR, .amount = 50, .position = {0, 0, -2}, .respawn = 9};
        FmItemId armour;
        OK(fm_change_level(bots, venues[cycle % 2]));
        OK(fm_add_item(bots, &item, &armour));
        for (int i = 0; i < PLAYERS; i++) states[i] = spawned(i);
        for (int tick = 0; tick < 14; tick++) {
            if (tick == 10) {
                FmPlayer gone = players[cycle % PLAYERS];
                OK(fm_remove(bots, gone));
                players[cycle % PLAYERS] = add(cycle);
                make_bad_calls(gone, players[0], venues[2]);
            }
            for (int i = 0; i < PLAYERS; i++) OK(fm_update(bots, players[i], &states[i]));
            OK(fm_think(bots, 0.05f));
            for (int i = 0; i < PLAYERS; i++) {
                FmCommand command = FM_NEW(FmCommand);
                OK(fm_command(bots, players[i], &command));
                OK(fm_move_bot(bots, players[i], &states[i]));
                if (command.fire) OK(fm_report_shot(bots, players[i], weapon));
                shots += command.fire && tick > 10;
            }
        }
        OK(fm_draw(bots, players[0], count_line, &lines));
    }
    OK(fm_free(bots));
    OK(fm_free(venues[0]));
    OK(fm_free(venues[1]));
    OK(fm_free(game));
    printf("%d cycles; %d shots after bad calls, %d updates, %d lines\n", cycle, shots, updates, lines);
    return shots < CYCLES || updates == 0 || lines != 2 * CYCLES || alive_behaviours != 0;
}
