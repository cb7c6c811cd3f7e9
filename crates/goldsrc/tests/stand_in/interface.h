/* GoldSrc's interface, as far as the stand-in engine and game use it.

   Fields are reached by their byte offsets and functions by their places in the tables, so that
   nothing here shares a mistake with the plug-in's own declarations. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define BY_WIDTH(narrow, wide) (sizeof(void *) == 4 ? (narrow) : (wide))
#define AT(type, base, offset) (*(type *)((char *)(base) + (offset)))

typedef struct {
    _Alignas(8) char bytes[864];
} Entity;

#define VARIABLES_OFFSET BY_WIDTH(128, 144)
#define VARIABLE(type, entity, narrow, wide) AT(type, entity, VARIABLES_OFFSET + BY_WIDTH(narrow, wide))
#define IS_FREE(entity) AT(int, entity, 0)
#define GAME_OBJECT(entity) AT(void *, entity, BY_WIDTH(124, 136))
#define CLASS(entity) VARIABLE(int, entity, 0, 0)
#define ORIGIN(entity) (&VARIABLE(float, entity, 8, 8))
#define VELOCITY(entity) (&VARIABLE(float, entity, 32, 32))
#define VIEW(entity) (&VARIABLE(float, entity, 116, 116))
#define WORLD_MIN(entity) (&VARIABLE(float, entity, 196, 196))
#define WORLD_MAX(entity) (&VARIABLE(float, entity, 208, 208))
#define LOCAL_MIN(entity) (&VARIABLE(float, entity, 220, 220))
#define SOLIDITY(entity) VARIABLE(int, entity, 268, 268)
#define HEALTH(entity) VARIABLE(float, entity, 352, 352)
#define WEAPONS(entity) VARIABLE(int, entity, 360, 360)
#define BUTTONS(entity) VARIABLE(int, entity, 384, 384)
#define FOLLOWS(entity) VARIABLE(Entity *, entity, 404, 416)
#define FLAGS(entity) VARIABLE(int, entity, 420, 444)
#define TEAM(entity) VARIABLE(int, entity, 428, 452)

#define TIME(globals) AT(float, globals, 0)
#define MAP_NAME(globals) AT(int, globals, 12)
#define MAX_CLIENTS(globals) AT(int, globals, BY_WIDTH(144, 152))
#define MAX_ENTITIES(globals) AT(int, globals, BY_WIDTH(148, 156))

enum { X, Y, Z };
enum { PITCH, YAW };
enum { FLAG_ON_GROUND = 1 << 9, FLAG_FAKE_CLIENT = 1 << 13 };
enum { BUTTON_ATTACK = 1 << 0, BUTTON_SECONDARY = 1 << 11, BUTTON_RELOAD = 1 << 13 };
enum { INTERFACE_VERSION = 140, CLIENT_COUNT = 8, ENTITY_COUNT = 32, HALF_HEIGHT = 36 };

#define RADIANS_PER_DEGREE 0.01745329f

typedef void (*Function)(void);
#define CALL(table, place, output, ...) ((output(*)(__VA_ARGS__))(table)[place])

enum EnginePlace {
    PRECACHE_MODEL = 0,
    CREATE_ENTITY = 21,
    CREATE_NAMED_ENTITY = 23,
    SERVER_COMMAND = 39,
    MESSAGE_BEGIN = 46,
    MESSAGE_END = 47,
    WRITE_BYTE = 48,
    WRITE_SHORT = 50,
    WRITE_COORDINATE = 53,
    WRITE_STRING = 54,
    CVAR_STRING = 58,
    FREE_GAME_OBJECT = 65,
    STRING_BY_ID = 66,
    NEW_STRING = 67,
    INDEX_OF_ENTITY = 71,
    ENTITY_BY_INDEX = 72,
    REGISTER_MESSAGE = 75,
    SERVER_PRINT = 81,
    COMMAND_ARGUMENTS = 82,
    COMMAND_WORD = 83,
    COMMAND_WORD_COUNT = 84,
    GAME_FOLDER = 99,
    CREATE_FAKE_CLIENT = 103,
    RUN_PLAYER_MOVE = 104,
    INFO_BUFFER = 106,
    INFO_VALUE = 107,
    SET_CLIENT_INFO = 109,
    USER_ID = 113,
    PHYSICS_VALUE = 119,
    ADD_SERVER_COMMAND = 140,
    ENGINE_PLACE_COUNT = 159
};

enum GamePlace {
    GAME_INIT = 0,
    CLIENT_PUT_IN_SERVER = 18,
    CLIENT_COMMAND = 19,
    CLIENT_INFO_CHANGED = 20,
    SERVER_ACTIVATE = 21,
    SERVER_DEACTIVATE = 22,
    PLAYER_AFTER_MOVE = 24,
    START_FRAME = 25,
    COMMAND_START = 43,
    GAME_PLACE_COUNT = 50
};

enum LaterGamePlace { GAME_SHUTDOWN = 1, LATER_GAME_PLACE_COUNT = 5 };
