// The engine's events, on their way to the recording and to the program's listener.
#include <stdio.h>

#include "api/details.h"

const char *tc_event_name(tc_event_type type) {
    static const char *const names[] = {[TC_ON_SEVERED] = "severed",
                                        [TC_ON_PIECES] = "pieces",
                                        [TC_ON_STROKE] = "stroke",
                                        [TC_ON_SLEEP] = "sleep",
                                        [TC_ON_WAKE] = "wake",
                                        [TC_ON_CONTACT_BEGAN] = "contact_began",
                                        [TC_ON_CONTACT_ENDED] = "contact_ended",
                                        [TC_ON_RELEASED] = "released",
                                        [TC_ON_FABRIC_SLEEP] = "fabric_sleep",
                                        [TC_ON_FABRIC_WAKE] = "fabric_wake",
                                        [TC_ON_FABRIC_CUT] = "fabric_cut",
                                        [TC_ON_TELEPORTED] = "teleported",
                                        [TC_ON_GRASPED] = "grasped",
                                        [TC_ON_LET_GO] = "let_go",
                                        [TC_ON_SLIPPED] = "slipped",
                                        [TC_ON_PUNCTURED] = "punctured",
                                        [TC_ON_CAME_OUT] = "came_out"};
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

static tc_letting_go real_release(const tc_sim *sim, const tc_release *release) {
    static const char *const causes[] = {
        [TC_CAUSE_OPENED] = "opened", [TC_CAUSE_SLIPPED] = "slipped", [TC_CAUSE_BROKE] = "broke",
        [TC_CAUSE_TORE] = "tore",     [TC_CAUSE_CUT] = "cut",         [TC_CAUSE_REMOVED] = "removed",
        [TC_CAUSE_LOST] = "lost"};
    tc_letting_go result = {.cause = causes[release->cause],
                            .tool = {release->tool + 1},
                            .force = tc_real_vec(release->force, TC_NEWTON_BITS)};
    if (release->tie >= 0)
        *(sim->ties.items[release->tie].tool < 0 ? &result.stitch.id : &result.attachment.id) = release->tie + 1;
    return result;
}

// The recording counts tools, bodies, fabrics and particles from 0.
static bool add_index(cJSON *object, const char *key, int32_t id) {
    return id <= 0 || cJSON_AddNumberToObject(object, key, id - 1);
}

static tc_status record_object(const tc_world *world, const tc_event *event, tc_error *error) {
    cJSON *object = cJSON_CreateObject();
    bool is_whole;
    if (event->type >= TC_ON_FABRIC_SLEEP) {
        is_whole = add_index(object, "fabric", event->news.fabric.id) &&
                   add_index(object, "tool", event->news.tool.id) &&
                   add_index(object, "particle", event->news.particle) &&
                   tc_add_vec(object, "position", event->news.position) &&
                   cJSON_AddNumberToObject(object, "force", event->news.force);
    } else if (event->type == TC_ON_RELEASED) {
        is_whole = cJSON_AddStringToObject(object, "cause", event->release.cause) &&
                   add_index(object, "tool", event->release.tool.id) &&
                   add_index(object, "stitch", event->release.stitch.id) &&
                   add_index(object, "attachment", event->release.attachment.id) &&
                   tc_add_vec(object, "force", event->release.force);
    } else {
        is_whole = add_index(object, "tool", event->contact.tool.id) &&
                   add_index(object, "other_tool", event->contact.other_tool.id) &&
                   add_index(object, "other_body", event->contact.other_tissue.id) &&
                   tc_add_vec(object, "force", event->contact.force) &&
                   tc_add_vec(object, "centre", event->contact.centre) &&
                   cJSON_AddNumberToObject(object, "peak", event->contact.peak) &&
                   cJSON_AddNumberToObject(object, "first_step", (double)event->contact.first_step);
    }
    return tc_record_details(world, tc_event_name(event->type), event->tissue.id - 1, object, is_whole, error);
}

static tc_status pass_on_news(tc_world *world, const tc_sim_event *source, tc_error *error) {
    static const tc_event_type types[] = {
        [TC_FABRIC_SLEPT] = TC_ON_FABRIC_SLEEP,  [TC_FABRIC_WOKE] = TC_ON_FABRIC_WAKE,
        [TC_FABRIC_WAS_CUT] = TC_ON_FABRIC_CUT,  [TC_FABRIC_TELEPORTED] = TC_ON_TELEPORTED,
        [TC_FABRIC_WAS_GRASPED] = TC_ON_GRASPED, [TC_FABRIC_WAS_LET_GO] = TC_ON_LET_GO,
        [TC_FABRIC_SLIPPED] = TC_ON_SLIPPED,     [TC_FABRIC_PUNCTURED] = TC_ON_PUNCTURED,
        [TC_FABRIC_CAME_OUT] = TC_ON_CAME_OUT};
    const tc_fabric_news *news = &source->news;
    const tc_event event = {.type = types[news->change],
                            .step = world->sim->steps,
                            .tissue = {source->body + 1},
                            .news = {{news->fabric + 1},
                                     {news->tool + 1},
                                     news->particle + 1,
                                     tc_real_vec(news->position, TC_LENGTH_BITS),
                                     tc_real(news->force, TC_NEWTON_BITS)}};
    if (world->listener) TC_APPEND(world->undelivered, error, event);
    return world->writer ? record_object(world, &event, error) : TC_OK;
}

static tc_status pass_on(tc_world *world, const tc_sim_event *source, tc_error *error) {
    static const tc_event_type types[] = {[TC_EVENT_SLEEP] = TC_ON_SLEEP,
                                          [TC_EVENT_WAKE] = TC_ON_WAKE,
                                          [TC_EVENT_SEVERED] = TC_ON_SEVERED,
                                          [TC_EVENT_PIECES] = TC_ON_PIECES,
                                          [TC_EVENT_STROKE] = TC_ON_STROKE,
                                          [TC_EVENT_CONTACT_BEGAN] = TC_ON_CONTACT_BEGAN,
                                          [TC_EVENT_CONTACT_ENDED] = TC_ON_CONTACT_ENDED,
                                          [TC_EVENT_RELEASED] = TC_ON_RELEASED};
    if (source->kind == TC_EVENT_WARNING) {
        if (world->def.on_warning) world->def.on_warning(world->def.context, source->text);
        return world->writer ? tc_write_event(world->writer, "warning", source->body, source->text, error) : TC_OK;
    }
    if (source->kind == TC_EVENT_CUT)
        return world->writer ? tc_write_cut(world->writer, source->body, &source->cut, error) : TC_OK;
    if (source->kind == TC_EVENT_FABRIC) return pass_on_news(world, source, error);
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
    } else if (event.type == TC_ON_RELEASED) {
        event.release = real_release(world->sim, &source->release);
    } else if (event.type >= TC_ON_CONTACT_BEGAN) {
        event.contact = tc_real_contact(&source->meeting);
    }
    if (world->listener) TC_APPEND(world->undelivered, error, event);
    if (!world->writer) return TC_OK;
    if (event.type == TC_ON_STROKE)
        return tc_write_stroke(world->writer, ++world->recorded_strokes, &source->stroke, error);
    if (event.type >= TC_ON_CONTACT_BEGAN) return record_object(world, &event, error);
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
        if (world->listener && !world->listener(world->listener_context, &event)) return TC_STOP(error);
    }
    world->delivered = world->undelivered.count = 0;
    return TC_OK;
}
