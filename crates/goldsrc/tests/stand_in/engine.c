/* A stand-in for a GoldSrc server: `engine LIBRARY GAME_FOLDER`, with commands on standard input.

   Its world is one square room. It has the commands below, and passes any other to the library.

     map NAME              changes the map, and runs until the library says how loading has gone
     run SECONDS           runs frames of 10 ms
     set NAME VALUE        sets a console variable
     person NAME           connects a person, who stands still
     spawn CLASS X Y TEAM  adds an entity on the floor
     kick #ID              drops a client
     players               lists the clients, with how far each has moved */
#include <dlfcn.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "interface.h"

enum { TEXT_SIZE = 256, LIST_SIZE = 128, ROOM_REACH = 490, TEMPORARY_ENTITY_MESSAGE = 23 };
static const float FRAME_SECONDS = 0.01f;

typedef struct {
    char key[TEXT_SIZE];
    char value[TEXT_SIZE];
} Pair;

typedef struct {
    int user_id;
    bool is_fake;
    float distance;
    Pair info[LIST_SIZE];
} Client;

typedef struct {
    const char *name;
    Function run;
} Command;

static void *library;
static const char *game_folder;
static Function game[GAME_PLACE_COUNT];
static _Alignas(8) char globals[256];
static Entity entities[ENTITY_COUNT];
/* These go by the index of their entities, so the first is unused. */
static Client clients[CLIENT_COUNT + 1];
static Pair settings[LIST_SIZE];
static Command commands[LIST_SIZE];
static char strings[LIST_SIZE][TEXT_SIZE];
static char current_name[TEXT_SIZE];
static char current_arguments[TEXT_SIZE];
static char deferred_commands[LIST_SIZE * TEXT_SIZE];
static bool is_loading;

static Pair *find_pair(Pair *pairs, const char *key) {
    while (pairs->key[0] && strcmp(pairs->key, key) != 0) {
        pairs++;
    }
    return pairs;
}

static void set_pair(Pair *pairs, const char *key, const char *value) {
    Pair *pair = find_pair(pairs, key);
    snprintf(pair->key, TEXT_SIZE, "%s", key);
    snprintf(pair->value, TEXT_SIZE, "%s", value);
}

static void ignore(void) {}
static int precache_model(const char *name) { return (int)strlen(name); }
static const char *cvar_string(const char *name) { return find_pair(settings, name)->value; }
static const char *string_by_id(int id) { return strings[id]; }
static int index_of_entity(const Entity *entity) { return (int)(entity - entities); }
static Entity *entity_by_index(int index) { return index < ENTITY_COUNT ? &entities[index] : NULL; }
static Client *client_of(const Entity *entity) { return &clients[index_of_entity(entity)]; }
static void free_game_object(Entity *entity) { GAME_OBJECT(entity) = NULL; }
static const char *command_arguments(void) { return current_arguments; }
static const char *command_word(int index) { return index == 0 ? current_name : current_arguments; }
static int command_word_count(void) { return current_arguments[0] ? 2 : 1; }
static void get_game_folder(char *buffer) { strcpy(buffer, game_folder); }
static Pair *info_buffer(Entity *entity) { return client_of(entity)->info; }
static const char *info_value(Pair *info, const char *key) { return find_pair(info, key)->value; }
static int user_id(Entity *entity) { return client_of(entity)->user_id; }
static const char *physics_value(void) { return ""; }
static void server_command(const char *line) { strcat(deferred_commands, line); }

static void set_client_info(int index, Pair *info, const char *key, const char *value) {
    if (info == clients[index].info) {
        set_pair(info, key, value);
    }
}

static int new_string(const char *text) {
    int id = 1;
    while (strings[id][0] && strcmp(strings[id], text) != 0) {
        id++;
    }
    snprintf(strings[id], TEXT_SIZE, "%s", text);
    return id;
}

/* As in Xash3D, the game's messages start below 64. */
static int register_message(void) {
    static int next_id = 60;
    return next_id++;
}

static void message_begin(int audience, int id, const float *origin, Entity *recipient) {
    (void)audience;
    (void)origin;
    if (id == TEMPORARY_ENTITY_MESSAGE) {
        printf("beam for %s\n", info_value(info_buffer(recipient), "name"));
    }
}

static void server_print(const char *text) {
    fputs(text, stdout);
    if (strstr(text, "fragmind: playing") || strstr(text, "fragmind: no bots")) {
        is_loading = false;
    }
}

static void add_server_command(const char *name, Function run) {
    static int count;
    commands[count++] = (Command){name, run};
}

static Entity *create_entity(void) {
    Entity *entity = &entities[CLIENT_COUNT + 1];
    while (!IS_FREE(entity)) {
        entity++;
    }
    IS_FREE(entity) = false;
    return entity;
}

/* Like the real engine, this falls back on the export `custom` for a class that has none. */
static void create_game_object(Entity *entity, const char *class) {
    void (*create)(void *) = dlsym(library, class);
    if (!create) {
        create = dlsym(library, "custom");
    }
    CLASS(entity) = new_string(class);
    create((char *)entity + VARIABLES_OFFSET);
}

static Entity *connect_client(const char *name, bool is_fake) {
    static int last_user_id;
    for (int index = 1; index <= CLIENT_COUNT; index++) {
        if (clients[index].user_id == 0) {
            clients[index].user_id = ++last_user_id;
            clients[index].is_fake = is_fake;
            set_pair(clients[index].info, "name", name);
            FLAGS(&entities[index]) = is_fake ? FLAG_FAKE_CLIENT : 0;
            printf("%s has joined\n", name);
            return &entities[index];
        }
    }
    return NULL;
}

static Entity *create_fake_client(const char *name) { return connect_client(name, true); }

/* The entity stays behind, as in the real engine. */
static void drop_client(int index) {
    printf("%s has left\n", info_value(clients[index].info, "name"));
    memset(&clients[index], 0, sizeof(Client));
    SOLIDITY(&entities[index]) = 0;
}

static void run_player_move(Entity *player, const float *view, float forward, float right, float up,
                            unsigned short buttons, unsigned char impulse, unsigned char milliseconds) {
    (void)up;
    (void)impulse;
    if (!client_of(player)->is_fake) {
        puts("fault: a move for a slot that has no fake client");
        return;
    }
    float yaw = view[YAW] * RADIANS_PER_DEGREE;
    float seconds = milliseconds / 1000.0f;
    VELOCITY(player)[X] = forward * cosf(yaw) + right * sinf(yaw);
    VELOCITY(player)[Y] = forward * sinf(yaw) - right * cosf(yaw);
    for (int axis = X; axis <= Y; axis++) {
        float moved = ORIGIN(player)[axis] + VELOCITY(player)[axis] * seconds;
        ORIGIN(player)[axis] = fmaxf(-ROOM_REACH, fminf(ROOM_REACH, moved));
        VIEW(player)[axis] = view[axis];
    }
    client_of(player)->distance += hypotf(forward, right) * seconds;
    BUTTONS(player) = buttons;
    /* Valve's engine has no seed for a fake client. */
    CALL(game, COMMAND_START, void, Entity *, void *, unsigned)(player, NULL, 0);
    CALL(game, PLAYER_AFTER_MOVE, void, Entity *)(player);
}

static void run_line(const char *line);

static void run_frame(void) {
    char pending[sizeof deferred_commands];
    strcpy(pending, deferred_commands);
    deferred_commands[0] = '\0';
    for (char *line = strtok(pending, "\n"); line; line = strtok(NULL, "\n")) {
        run_line(line);
    }
    TIME(globals) += FRAME_SECONDS;
    game[START_FRAME]();
}

static void run_frames(float seconds) {
    for (int frame = 0; frame < seconds / FRAME_SECONDS; frame++) {
        run_frame();
    }
}

static void change_map(const char *name) {
    if (MAP_NAME(globals)) {
        game[SERVER_DEACTIVATE]();
    }
    for (int index = 0; index < ENTITY_COUNT; index++) {
        if (index <= CLIENT_COUNT && clients[index].user_id) {
            drop_client(index);
        }
        memset(&entities[index], 0, sizeof(Entity));
        IS_FREE(&entities[index]) = index > CLIENT_COUNT;
    }
    TIME(globals) = 1.0f;
    MAP_NAME(globals) = new_string(name);
    CALL(game, SERVER_ACTIVATE, void, Entity *, int, int)(entities, ENTITY_COUNT, CLIENT_COUNT);
    for (is_loading = true; is_loading; usleep(10000)) {
        run_frame();
    }
}

static void spawn(const char *class, float x, float y, int team) {
    Entity *entity = create_entity();
    ORIGIN(entity)[X] = x;
    ORIGIN(entity)[Y] = y;
    TEAM(entity) = team;
    create_game_object(entity, class);
}

static void add_person(const char *name) {
    Entity *person = connect_client(name, false);
    create_game_object(person, "player");
    set_pair(info_buffer(person), "model", "scientist");
    CALL(game, CLIENT_PUT_IN_SERVER, void, Entity *)(person);
}

static void kick(int id) {
    for (int index = 1; index <= CLIENT_COUNT; index++) {
        if (clients[index].user_id == id) {
            drop_client(index);
        }
    }
}

static void list_players(void) {
    for (Client *client = clients; client <= clients + CLIENT_COUNT; client++) {
        if (client->user_id) {
            const char *model = info_value(client->info, "model");
            printf("player: %.0f %s %s\n", client->distance, model, info_value(client->info, "name"));
        }
    }
    puts("end of players");
}

static void run_added_command(const char *line) {
    current_arguments[0] = '\0';
    sscanf(line, "%255s %255[^\n]", current_name, current_arguments);
    for (const Command *command = commands; command->name; command++) {
        if (strcmp(command->name, current_name) == 0) {
            command->run();
            return;
        }
    }
    printf("fault: no command is named %s\n", current_name);
}

static void run_line(const char *line) {
    char word[TEXT_SIZE];
    char value[TEXT_SIZE];
    float x, y, seconds;
    int number;
    if (sscanf(line, "map %255s", word) == 1) {
        change_map(word);
    } else if (sscanf(line, "run %f", &seconds) == 1) {
        run_frames(seconds);
    } else if (sscanf(line, "set %255s %255s", word, value) == 2) {
        set_pair(settings, word, value);
    } else if (sscanf(line, "person %255s", word) == 1) {
        add_person(word);
    } else if (sscanf(line, "spawn %255s %f %f %d", word, &x, &y, &number) == 4) {
        spawn(word, x, y, number);
    } else if (sscanf(line, "kick #%d", &number) == 1) {
        kick(number);
    } else if (strcmp(line, "players\n") == 0) {
        list_players();
    } else {
        run_added_command(line);
    }
}

static Function engine[ENGINE_PLACE_COUNT] = {
    [PRECACHE_MODEL] = (Function)precache_model,
    [CREATE_ENTITY] = (Function)create_entity,
    [SERVER_COMMAND] = (Function)server_command,
    [MESSAGE_BEGIN] = (Function)message_begin,
    [MESSAGE_END] = ignore,
    [WRITE_BYTE] = ignore,
    [WRITE_SHORT] = ignore,
    [WRITE_COORDINATE] = ignore,
    [WRITE_STRING] = ignore,
    [CVAR_STRING] = (Function)cvar_string,
    [FREE_GAME_OBJECT] = (Function)free_game_object,
    [STRING_BY_ID] = (Function)string_by_id,
    [NEW_STRING] = (Function)new_string,
    [INDEX_OF_ENTITY] = (Function)index_of_entity,
    [ENTITY_BY_INDEX] = (Function)entity_by_index,
    [REGISTER_MESSAGE] = (Function)register_message,
    [SERVER_PRINT] = (Function)server_print,
    [COMMAND_ARGUMENTS] = (Function)command_arguments,
    [COMMAND_WORD] = (Function)command_word,
    [COMMAND_WORD_COUNT] = (Function)command_word_count,
    [GAME_FOLDER] = (Function)get_game_folder,
    [CREATE_FAKE_CLIENT] = (Function)create_fake_client,
    [RUN_PLAYER_MOVE] = (Function)run_player_move,
    [INFO_BUFFER] = (Function)info_buffer,
    [INFO_VALUE] = (Function)info_value,
    [SET_CLIENT_INFO] = (Function)set_client_info,
    [USER_ID] = (Function)user_id,
    [PHYSICS_VALUE] = (Function)physics_value,
    [ADD_SERVER_COMMAND] = (Function)add_server_command,
};

int main(int argument_count, char **arguments) {
    library = argument_count == 3 ? dlopen(arguments[1], RTLD_NOW) : NULL;
    if (!library) {
        fprintf(stderr, "usage: engine LIBRARY GAME_FOLDER (%s)\n", dlerror());
        return EXIT_FAILURE;
    }
    game_folder = arguments[2];
    MAX_CLIENTS(globals) = CLIENT_COUNT;
    MAX_ENTITIES(globals) = ENTITY_COUNT;

    void (*give_engine)(Function *, void *) = dlsym(library, "GiveFnptrsToDll");
    int (*get_later_game)(Function *, int *) = dlsym(library, "GetNewDLLFunctions");
    int (*get_game)(Function *, int *) = dlsym(library, "GetEntityAPI2");
    Function later_game[LATER_GAME_PLACE_COUNT] = {0};
    give_engine(engine, globals);
    if (!get_later_game(later_game, &(int){1}) || !get_game(game, &(int){INTERFACE_VERSION})) {
        puts("there is no game");
        return EXIT_SUCCESS;
    }
    game[GAME_INIT]();

    char line[TEXT_SIZE];
    while (fgets(line, sizeof line, stdin)) {
        run_line(line);
    }
    later_game[GAME_SHUTDOWN]();
    return dlclose(library);
}
