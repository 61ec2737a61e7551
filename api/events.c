// The engine's events, on their way to the recording and to the program's listener.
#include <stdio.h>

#include "api/world.h"

const char *tc_event_name(tc_event_type type) {
    static const char *const names[] = {[TC_ON_SEVERED] = "severed",
                                        [TC_ON_PIECES] = "pieces",
                                        [TC_ON_STROKE] = "stroke",
                                        [TC_ON_SLEEP] = "sleep",
                                        [TC_ON_WAKE] = "wake"};
    return type < TC_COUNT_OF(names) ? names[type] : NULL;
}

void tc_world_listen(tc_world *world, tc_event_callback *listener, void *context) {
    world->listener = listener;
    world->listener_context = context;
}

void tc_world_hold_event(void *context, const tc_sim_event *event) {
    tc_world *world = context;
    if (TC_RESERVE(world->unrecorded, 1, &world->halt) == TC_OK)
        world->unrecorded.items[world->unrecorded.count++] = *event;
}

static tc_status pass_on(tc_world *world, const tc_sim_event *source, tc_error *error) {
    static const tc_event_type types[] = {[TC_EVENT_SLEEP] = TC_ON_SLEEP,
                                          [TC_EVENT_WAKE] = TC_ON_WAKE,
                                          [TC_EVENT_SEVERED] = TC_ON_SEVERED,
                                          [TC_EVENT_PIECES] = TC_ON_PIECES,
                                          [TC_EVENT_STROKE] = TC_ON_STROKE};
    if (source->kind == TC_EVENT_WARNING) {
        if (world->def.on_warning) world->def.on_warning(world->def.context, source->text);
        return world->writer ? tc_write_event(world->writer, "warning", source->body, source->text, error) : TC_OK;
    }
    tc_event event = {.type = types[source->kind], .step = world->sim->steps, .tissue = {source->body + 1}};
    char details[TC_EVENT_TEXT_SIZE];
    if (event.type == TC_ON_SEVERED) {
        event.piece = source->piece.id;
        event.parent = source->piece.parent;
        event.mass = tc_mass_of(world->sim->bodies[source->body], source->piece.fill);
        snprintf(details, sizeof details, "{\"piece\":%d,\"parent\":%d,\"mass\":%.9g}", event.piece, event.parent,
                 event.mass);
    } else if (event.type == TC_ON_PIECES) {
        event.count = source->count;
        snprintf(details, sizeof details, "{\"count\":%d}", event.count);
    } else if (event.type == TC_ON_STROKE) {
        event.stroke = world->strokes.count;
        TC_APPEND(world->strokes, error, source->stroke);
    }
    if (world->listener) TC_APPEND(world->undelivered, error, event);
    if (!world->writer) return TC_OK;
    if (event.type == TC_ON_STROKE) return tc_write_stroke(world->writer, event.stroke + 1, &source->stroke, error);
    const bool has_details = event.type == TC_ON_SEVERED || event.type == TC_ON_PIECES;
    return tc_write_event(world->writer, tc_event_name(event.type), source->body, has_details ? details : source->text,
                          error);
}

tc_status tc_world_flush_events(tc_world *world, tc_error *error) {
    for (int32_t i = 0; i < world->unrecorded.count; i++) pass_on(world, &world->unrecorded.items[i], &world->halt);
    world->unrecorded.count = 0;
    return tc_world_check_running(world, error);
}

// A listener may step the world, and so come back here before it has returned.
tc_status tc_world_deliver_events(tc_world *world, tc_error *error) {
    while (world->delivered < world->undelivered.count) {
        const tc_event event = world->undelivered.items[world->delivered++];
        if (world->listener && !world->listener(world->listener_context, &event))
            return TC_FAIL(error, TC_STOPPED, "interrupted");
    }
    world->delivered = world->undelivered.count = 0;
    return TC_OK;
}
