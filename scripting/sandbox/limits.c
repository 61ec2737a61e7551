// Memory is limited in the allocator. Time is limited by a watchdog thread, which halts the script at its next
// instruction, and abandons it if it is stuck inside a library call such as a pattern match.
#include <stdlib.h>
#include <time.h>

#include "scripting/sandbox/sandbox.h"

enum { HOOK_INSTRUCTIONS = 1000, TICK_NANOSECONDS = 20000000 };

// Of processor time after a halt.
static const double seconds_of_grace = 1.5;
// A script that computes for this long has the steps that it has taken committed meanwhile.
static const double seconds_before_commit = 0.2;

typedef union block_header {
    uint64_t order;
    max_align_t alignment;
} block_header;

uint64_t tc_creation_order(const void *object) { return ((const block_header *)object - 1)->order; }

void tc_halt_script(tc_script *script, tc_halt reason) {
    tc_halt none = TC_HALT_NONE;
    atomic_compare_exchange_strong(&script->halt, &none, reason);
}

static void *allocate(void *context, void *block, size_t old_size, size_t size) {
    tc_script *script = context;
    block_header *header = block ? (block_header *)block - 1 : NULL;
    const size_t held = block ? old_size + sizeof *header : 0, limit = (size_t)TC_SCRIPT_MEBIBYTES << 20;
    if (size == 0) {
        script->bytes -= held;
        free(header);
        return NULL;
    }
    if (!block || size > old_size) {
        const bool fits = size < limit && script->bytes - held + size <= limit;
        // Lua collects its garbage and asks again, and only that second chance is forgiven.
        if (script->refused_bytes != 0 && !(fits && size == script->refused_bytes))
            tc_halt_script(script, TC_HALT_MEMORY);
        script->refused_bytes = fits ? 0 : size;
        if (!fits) return NULL;
    }
    header = realloc(header, sizeof *header + size);
    if (!header) return NULL;
    if (!block) header->order = ++script->allocations;
    script->bytes += sizeof *header + size - held;
    return header + 1;
}

static void hook(lua_State *lua, lua_Debug *event) {
    (void)event;
    tc_script *script = tc_script_of(lua);
    if (script->halt != TC_HALT_NONE) tc_check_halt(lua);
    // A failure halts the world, and its next call reports that.
    if (script->should_commit && atomic_exchange(&script->should_commit, false)) tc_world_commit(script->world, NULL);
}

void tc_check_halt(lua_State *lua) {
    tc_script *script = tc_script_of(lua);
    script->line = tc_current_line(lua);
    if (script->refused_bytes != 0) tc_halt_script(script, TC_HALT_MEMORY);
    if (script->halt == TC_HALT_NONE) return;
    // From here on every instruction raises, including the one after a pcall.
    lua_sethook(lua, hook, LUA_MASKCOUNT, 1);
    lua_pushnil(lua);
    lua_error(lua);
}

lua_State *tc_new_limited_state(tc_script *script) {
    lua_State *lua = lua_newstate(allocate, script);
    if (lua) lua_sethook(lua, hook, LUA_MASKCOUNT, HOOK_INSTRUCTIONS);
    return lua;
}

tc_status tc_describe_halt(const tc_script *script, int line, tc_error *error) {
    const char *path = script->def.path;
    switch (atomic_load(&script->halt)) {
    case TC_HALT_TIME:
        return TC_REFUSE(
            error, "%s:%d: the script ran for %g s without taking a step, which is its limit: does it loop for ever?",
            path, line, script->def.seconds);
    case TC_HALT_MEMORY:
        return TC_REFUSE(error, "%s:%d: the script used more than its limit of %d MiB of memory", path, line,
                         TC_SCRIPT_MEBIBYTES);
    case TC_HALT_WORLD:
        return TC_FAIL(error, script->failure.status, "%s:%d: %s", path, line, script->failure.message);
    default:
        return TC_FAIL(error, TC_STOPPED, "%s:%d: interrupted", path, line);
    }
}

static double processor_seconds(const tc_script *script) {
    struct timespec time;
    clock_gettime(script->clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

// Returns false once the script is done.
static bool wait_for_tick(tc_script *script) {
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_sec += (until.tv_nsec + TICK_NANOSECONDS) / 1000000000;
    until.tv_nsec = (until.tv_nsec + TICK_NANOSECONDS) % 1000000000;
    if (!script->is_done) pthread_cond_timedwait(&script->done_signal, &script->mutex, &until);
    return !script->is_done;
}

// It counts the script's own processor time, so a busy machine or a slow step never trips it.
static void *watch(void *argument) {
    tc_script *script = argument;
    double last = processor_seconds(script), since_step = 0, since_halt = 0;
    pthread_mutex_lock(&script->mutex);
    while (wait_for_tick(script)) {
        const double now = processor_seconds(script), spent = script->is_in_engine ? 0 : now - last;
        last = now;
        since_step = atomic_exchange(&script->has_stepped, false) ? 0 : since_step + spent;
        if (script->halt != TC_HALT_NONE) since_halt += spent;
        if (script->def.interrupt && *script->def.interrupt) tc_halt_script(script, TC_HALT_INTERRUPT);
        if (since_step > seconds_before_commit) script->should_commit = true;
        if (since_step > script->def.seconds) tc_halt_script(script, TC_HALT_TIME);
        if (since_halt < seconds_of_grace || !script->def.on_abandon) continue;
        // A halted script cannot call into the world again, and this mutex keeps it from returning.
        tc_error error;
        tc_describe_halt(script, script->line, &error);
        script->def.on_abandon(script->def.context, &error);
    }
    pthread_mutex_unlock(&script->mutex);
    return NULL;
}

tc_status tc_start_watchdog(tc_script *script, tc_error *error) {
    pthread_getcpuclockid(pthread_self(), &script->clock);
    pthread_mutex_init(&script->mutex, NULL);
    pthread_cond_init(&script->done_signal, NULL);
    return pthread_create(&script->watchdog, NULL, watch, script) == 0
               ? TC_OK
               : TC_FAIL(error, TC_OUT_OF_MEMORY, "cannot start a thread");
}

void tc_stop_watchdog(tc_script *script) {
    pthread_mutex_lock(&script->mutex);
    script->is_done = true;
    pthread_cond_signal(&script->done_signal);
    pthread_mutex_unlock(&script->mutex);
    pthread_join(script->watchdog, NULL);
    pthread_cond_destroy(&script->done_signal);
    pthread_mutex_destroy(&script->mutex);
}
