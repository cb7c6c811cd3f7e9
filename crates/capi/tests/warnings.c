/* A cache that cannot be written is a warning, and the venue is built all the same. */
#include <assert.h>
#include <fragmind.h>
#include <stdio.h>

int main(void) {
    FmGame game;
    FmLevel level;
    FmVenue venue;
    const char *warning;
    assert(fm_game_new(39.37f, FM_Z_UP_RIGHT_HANDED, "openarena", &game) == FM_OK);
    assert(fm_level_from_file("range", &level) == FM_OK);
    assert(fm_level_use_cache(level, "cache", 0) == FM_OK);
    assert(fm_level_set_cache_limit(level, 9) == FM_OK);
    assert(fm_venue_build(game, level, &venue) == FM_OK);
    assert(fm_venue_warning(venue, 0, &warning) == FM_OK && warning != NULL);
    puts(warning);
    assert(fm_venue_warning(venue, 1, &warning) == FM_OK && warning == NULL);
    return 0;
}
