// A C++17 host: a bot takes cover, reloads and throws by a behaviour of its own, is saved and restored, and
// goes on to plant a bomb.
#include <fragmind.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

#define REQUIRE(condition) require(condition, #condition, __LINE__)
#define OK(call) REQUIRE((call) == FM_OK)

namespace {

constexpr float TICK_SECONDS = 0.02f;
constexpr uint32_t RIFLE = 0;
constexpr uint32_t FRAG = 1;
constexpr FmVec3 SPAWN = {-3, 0, 6};
constexpr FmVec3 ENEMY = {15, 0, 0};
constexpr FmVec3 SITE = {-12, 0, -12};

void require(bool holds, const char *condition, int line) {
    if (!holds) {
        std::printf("line %d: %s is false; the last error was: %s\n", line, condition, fm_last_error());
        std::exit(1);
    }
}

FmGame make_game() {
    FmGame game;
    OK(fm_game_new(1, FM_Y_UP_RIGHT_HANDED, nullptr, &game));
    FmWeapon rifle = FM_NEW(FmWeapon);
    rifle.name = "rifle";
    rifle.damage = 26;
    rifle.interval = 0.1f;
    rifle.rounds = 90;
    rifle.magazine = 30;
    rifle.reload_time = 2;
    rifle.moving_spread = 5;
    FmWeapon frag = FM_NEW(FmWeapon);
    frag.name = "frag";
    frag.damage = 150;
    frag.interval = 0.6f;
    frag.rounds = 1;
    frag.projectile_speed = 19;
    frag.projectile_gravity = 15;
    frag.splash_radius = 6;
    frag.fuse = 2;
    uint32_t number;
    OK(fm_game_add_weapon(game, &rifle, &number));
    OK(fm_game_add_weapon(game, &frag, &number));

    FmMovement movement = FM_NEW(FmMovement);
    OK(fm_game_movement(game, &movement));
    movement.sprint_factor = 1.3f;
    OK(fm_game_set_movement(game, &movement));
    FmSoundRanges sounds = FM_NEW(FmSoundRanges);
    OK(fm_game_sound_ranges(game, &sounds));
    sounds.shot = 80;
    OK(fm_game_set_sound_ranges(game, &sounds));
    OK(fm_game_set_healing(game, 5, 10));
    bool favours_cover = false;
    OK(fm_game_favours_cover(game, &favours_cover));
    REQUIRE(favours_cover);
    return game;
}

// The level is a floor with a wall, 4 m long, across the middle.
FmVenue make_venue() {
    const FmVec3 corners[] = {
        {-20, 0, -20}, {20, 0, -20}, {20, 0, 20}, {-20, 0, -20}, {20, 0, 20}, {-20, 0, 20},
        {0, 0, -2},    {0, 2, -2},   {0, 2, 2},   {0, 0, -2},    {0, 2, 2},   {0, 0, 2},
    };
    FmLevel level;
    OK(fm_level_from_triangles(corners, 4, &level));
    OK(fm_level_add_spawn(level, SPAWN));
    FmVenue venue;
    OK(fm_venue_build(make_game(), level, &venue));
    return venue;
}

// The behaviour's whole state is the cover that it has chosen.
void choose_cover(void *user, FmBot bot) {
    FmPlaceTest tests[2] = {};
    tests[0].kind = FM_TEST_COVER_FROM;
    tests[0].position = ENEMY;
    tests[0].is_required = true;
    tests[1].kind = FM_TEST_NEARNESS;
    tests[1].weight = 1;
    FmPlace place = FM_NEW(FmPlace);
    OK(fm_bot_best_place(bot, SPAWN, 3, tests, 2, &place));
    REQUIRE(place.is_found);

    bool has_sight = true;
    OK(fm_bot_has_sight(bot, place.position, ENEMY, &has_sight));
    REQUIRE(!has_sight);
    float seconds = INFINITY;
    OK(fm_bot_travel_time(bot, SPAWN, place.position, &seconds));
    REQUIRE(seconds < 3);
    *static_cast<FmVec3 *>(user) = place.position;
}

void reload_in_cover_and_throw(void *user, FmBot bot) {
    uint32_t progress;
    OK(fm_bot_set_pace(bot, FM_PACE_SPRINT));
    OK(fm_bot_go_to(bot, *static_cast<FmVec3 *>(user), &progress));
    FmSelf self = FM_NEW(FmSelf);
    OK(fm_bot_self(bot, &self));
    const bool is_in_cover = progress == FM_ARRIVED;
    OK(fm_bot_reload(bot, is_in_cover ? FM_RELOAD_NOW : FM_RELOAD_NEVER));

    int32_t frags;
    OK(fm_bot_shots_left(bot, FRAG, &frags));
    if (frags == 0) {
        OK(fm_bot_done(bot, "has thrown"));
    } else if (is_in_cover && self.magazine == 30 && !self.is_throwing) {
        bool has_begun;
        OK(fm_bot_throw(bot, FRAG, FmVec3{-16, 0, 0}, &has_begun));
    }
}

size_t save_cover(void *user, uint8_t *bytes, size_t capacity) {
    if (capacity >= sizeof(FmVec3)) {
        std::memcpy(bytes, user, sizeof(FmVec3));
    }
    return sizeof(FmVec3);
}

bool restore_behaviour(void *user, const char *name, const uint8_t *bytes, size_t count, FmBehaviour *behaviour) {
    REQUIRE(std::strcmp(name, "take_cover") == 0 && count == sizeof(FmVec3));
    std::memcpy(user, bytes, count);
    behaviour->user = user;
    behaviour->update = reload_in_cover_and_throw;
    return true;
}

struct Host {
    FmBots bots = 0;
    FmPlayer bot = 0;
    FmPlayerState state = FM_NEW(FmPlayerState);
    int sprints = 0;
    int reloads = 0;
    int throws = 0;
    int operations = 0;

    void play(int ticks) {
        for (int tick = 0; tick < ticks; tick++) {
            OK(fm_update(bots, bot, &state));
            OK(fm_think(bots, TICK_SECONDS));
            FmCommand command = FM_NEW(FmCommand);
            OK(fm_command(bots, bot, &command));
            OK(fm_move_bot(bots, bot, &state));
            sprints += command.sprint;
            operations += command.operate;
            if (command.reload) {
                reloads++;
                state.magazine = 30;
            }
            if (command.fire && state.weapon == FRAG) {
                throws++;
                OK(fm_report_shot(bots, bot, FRAG));
            }
            state.weapon = command.weapon;
        }
    }
};

void count_cover(void *user, uint32_t meaning, FmVec3, FmVec3) {
    *static_cast<int *>(user) += meaning == FM_LINE_HIGH_COVER;
}

} // namespace

int main() {
    const FmVenue venue = make_venue();
    Host host;
    OK(fm_bots_new(venue, 1, &host.bots));
    FmBotOptions options = FM_NEW(FmBotOptions);
    options.team = FM_RED;
    options.skill = 2;
    OK(fm_add_bot(host.bots, &options, &host.bot));
    host.state.position = SPAWN;
    host.state.health = 100;
    host.state.on_ground = true;
    host.state.weapon = RIFLE;
    host.state.tells_weapon = true;
    host.state.magazine = 3;
    host.state.tells_magazine = true;
    OK(fm_update(host.bots, host.bot, &host.state));

    FmVec3 cover = {};
    FmBehaviour take_cover = FM_NEW(FmBehaviour);
    take_cover.name = "take_cover";
    take_cover.user = &cover;
    take_cover.enter = choose_cover;
    take_cover.update = reload_in_cover_and_throw;
    take_cover.save = save_cover;
    OK(fm_interrupt(host.bots, host.bot, &take_cover, "is under test"));
    FmConcealment smoke = FM_NEW(FmConcealment);
    smoke.centre = FmVec3{10, 1, 10};
    smoke.radius = 3;
    FmConcealmentId smoke_id;
    OK(fm_add_concealment(host.bots, &smoke, &smoke_id));
    host.play(10);

    size_t count;
    OK(fm_save(host.bots, nullptr, 0, &count));
    std::vector<uint8_t> saved(count);
    OK(fm_save(host.bots, saved.data(), saved.size(), &count));
    Host twin = host;
    OK(fm_bots_new(venue, 2, &twin.bots));
    FmVec3 twins_cover = {};
    bool is_exact = false;
    REQUIRE(fm_restore(twin.bots, saved.data(), count - 1, nullptr, nullptr, nullptr) == FM_ERROR_FILE);
    OK(fm_restore(twin.bots, saved.data(), count, restore_behaviour, &twins_cover, &is_exact));
    REQUIRE(is_exact);

    host.play(300);
    twin.play(300);
    REQUIRE(host.sprints > 0 && host.reloads == 1 && host.throws == 1);
    REQUIRE(std::memcmp(&host.state.position, &twin.state.position, sizeof(FmVec3)) == 0);
    OK(fm_remove_concealment(twin.bots, smoke_id));

    FmObjective site = FM_NEW(FmObjective);
    site.kind = FM_OBJECTIVE_BOMB_SITE;
    site.position = SITE;
    site.team = FM_BLUE;
    site.radius = 3;
    site.seconds = 3;
    FmObjectiveId site_id;
    OK(fm_add_objective(host.bots, &site, &site_id));
    OK(fm_start_round(host.bots, 1));
    OK(fm_report_time_left(host.bots, 60));
    OK(fm_report_sound(host.bots, ENEMY, 1, 0));
    host.play(1500);
    REQUIRE(host.operations > 0);
    REQUIRE(std::hypot(host.state.position.x - SITE.x, host.state.position.z - SITE.z) < site.radius);

    int cover_lines = 0;
    OK(fm_draw_cover(host.bots, count_cover, &cover_lines));
    REQUIRE(cover_lines > 0);
    std::puts("The bot has planted.");
}
