/* Runs the input as a Lua script, with the libraries that need no operating system. */
#include "firmware.h"

#include <errno.h>
#include <lauxlib.h>
#include <lualib.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static const luaL_Reg LIBRARIES[] = {
    {LUA_GNAME, luaopen_base},       {LUA_COLIBNAME, luaopen_coroutine},
    {LUA_TABLIBNAME, luaopen_table}, {LUA_STRLIBNAME, luaopen_string},
    {LUA_MATHLIBNAME, luaopen_math}, {LUA_UTF8LIBNAME, luaopen_utf8},
    {LUA_DBLIBNAME, luaopen_debug},
};

/* Lua's libraries refer to a clock, a keyboard and files, and this board has none. */
static FILE keyboard = FDEV_SETUP_STREAM(NULL, NULL, NULL, 0);
__attribute__((used)) FILE *const stdin = &keyboard;

time_t time(time_t *now)
{
    return now ? *now = -1 : -1;
}

clock_t clock(void)
{
    return -1;
}

FILE *fopen(const char *path, const char *mode)
{
    errno = ENOENT;
    return NULL;
}

FILE *freopen(const char *path, const char *mode, FILE *stream)
{
    return fopen(path, mode);
}

void abort(void)
{
    for (;;)
        firmware_require(0, "aborted");
}

void firmware_run(char *input, size_t size)
{
    lua_State *state = luaL_newstate();
    firmware_require(state != NULL, "out of memory");
    for (size_t i = 0; i < sizeof LIBRARIES / sizeof *LIBRARIES; i++) {
        luaL_requiref(state, LIBRARIES[i].name, LIBRARIES[i].func, 1);
        lua_pop(state, 1);
    }
    if (luaL_loadbuffer(state, input, size, "=input") || lua_pcall(state, 0, 0, 0))
        firmware_require(0, lua_tostring(state, -1));
    lua_close(state);
}
