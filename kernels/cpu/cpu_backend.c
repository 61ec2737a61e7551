#include "kernels/cpu/cpu_backend.h"

#include <stdlib.h>

#include "kernels/hazards.h"

enum {
    SHEET_CHUNK_TILES = 16, // Thin sheets are joined until a chunk is worth claiming.
    COLOUR_CHUNK_TILES = 4,
    CHUNK_ITEMS = 128,
    SHARED_NODE_TILES = 48, // Fewer awake tiles than this are quicker on one thread,
    SHARED_PARTICLES = 512  // and likewise particles.
};

typedef struct chunk_list {
    tc_span *spans;
    int32_t count, capacity;
} chunk_list;

// One launch, in chunks.
typedef struct task {
    tc_launch launch;
    int32_t chunks, first_chunk;
    int32_t items, chunk_items; // The items are -1 if it goes by the lists of chunks.
} task;

// Launches with no hazard between them, which the threads take up together, with one wait at the end.
typedef struct stage {
    task tasks[TC_PASS_COUNT];
    int32_t count, chunks;
    uint64_t passes;
    bool is_shared;
} stage;

typedef struct cpu_backend {
    tc_backend base;
    tc_pass_function *const *passes;
    chunk_list all[TC_DOMAINS], awake[TC_DOMAINS];
    bool is_shared;
    const tc_scene *scene;
    const tc_job *job;
    tc_hazards hazards;
    stage stage;
} cpu_backend;

static const tc_domain body_domains[] = {TC_VOXEL_TILES, TC_COLOURED, TC_NODE_TILES, TC_POINTS, TC_HOLDS};

static int32_t body_of(const tc_scene *scene, tc_domain domain, int32_t item) {
    if (domain == TC_VOXEL_TILES) return scene->voxel_tiles[item].body;
    if (domain == TC_COLOURED) return scene->colour_tiles[item].body;
    if (domain == TC_POINTS) return scene->pieces[scene->points[item].piece].body;
    return scene->node_tiles[domain == TC_HOLDS ? scene->holds[item].slot / TC_TILE : item].body;
}

static bool ends_chunk(const tc_scene *scene, tc_domain domain, int32_t first, int32_t end) {
    if (end == scene->count[domain] || body_of(scene, domain, end) != body_of(scene, domain, first)) return true;
    if (domain == TC_VOXEL_TILES)
        return end - first >= SHEET_CHUNK_TILES && scene->voxel_tiles[end].sheet != scene->voxel_tiles[end - 1].sheet;
    if (domain == TC_COLOURED)
        return end - first == COLOUR_CHUNK_TILES ||
               scene->colour_tiles[end].colour != scene->colour_tiles[first].colour;
    if (domain == TC_NODE_TILES)
        return end - first == TC_CHUNK_TILES / 2 || scene->node_tiles[end].piece != scene->node_tiles[first].piece;
    return end - first == CHUNK_ITEMS;
}

static tc_status append(chunk_list *list, tc_span span, tc_error *error) {
    if (list->count == list->capacity) {
        const int32_t capacity = 2 * list->capacity + 64;
        tc_span *spans = realloc(list->spans, (size_t)capacity * sizeof *spans);
        if (!spans) return TC_NO_MEMORY(error);
        list->spans = spans;
        list->capacity = capacity;
    }
    list->spans[list->count++] = span;
    return TC_OK;
}

static tc_status list_chunks(cpu_backend *cpu, tc_domain domain, tc_error *error) {
    const tc_scene *scene = cpu->scene;
    chunk_list *all = &cpu->all[domain], *awake = &cpu->awake[domain];
    if (cpu->job->changed & TC_STRUCTURE) {
        all->count = 0;
        for (int32_t first = 0, end = 1; end <= scene->count[domain]; end++) {
            if (!ends_chunk(scene, domain, first, end)) continue;
            TC_TRY(append(all, (tc_span){first, end, 0, TC_TILE}, error));
            first = end;
        }
    }
    awake->count = 0;
    for (int32_t i = 0; i < all->count; i++)
        if (scene->bodies[body_of(scene, domain, all->spans[i].first)].awake)
            TC_TRY(append(awake, all->spans[i], error));
    return TC_OK;
}

// How many items are in use, of a domain that is not divided by body, or else -1.
static int32_t loose_items(const tc_scene *scene, tc_domain domain) {
    if (domain == TC_BONDS) return scene->clock->bonds;
    if (domain == TC_FACETS) return scene->clock->facets;
    if (domain == TC_BOND_NODES) return scene->clock->bond_nodes;
    if (domain == TC_EYELETS) return scene->fabric_clock->eyelets;
    if (domain == TC_GRAZES) return (int32_t)tc_min(scene->graze_count->listed, scene->count[domain]);
    for (size_t i = 0; i < TC_COUNT_OF(body_domains); i++)
        if (domain == body_domains[i]) return -1;
    return scene->count[domain];
}

static int32_t chunk_size(tc_domain domain) {
    if (domain == TC_TOOLS || domain == TC_PIECES || domain == TC_BITES) return TC_MOST_ITEMS;
    return domain == TC_LINES   ? 16
           : domain == TC_BINS  ? 32 * CHUNK_ITEMS
           : domain == TC_FOLDS ? 4 * CHUNK_ITEMS
                                : CHUNK_ITEMS;
}

static void run_chunk(void *context, int32_t chunk) {
    const cpu_backend *cpu = context;
    const task *own = cpu->stage.tasks;
    for (; chunk >= own->chunks; own++) chunk -= own->chunks;
    const int32_t first = chunk * own->chunk_items;
    const tc_span span = own->items < 0 ? cpu->awake[tc_passes[own->launch.pass].domain].spans[own->first_chunk + chunk]
                                        : (tc_span){first, (int32_t)tc_min(first + own->chunk_items, own->items), 0, 0};
    cpu->passes[own->launch.pass](cpu->scene, own->launch, span);
}

// Colour tiles are in the order of their colours.
static int32_t chunks_before_colour(const cpu_backend *cpu, int32_t colour) {
    const chunk_list *list = &cpu->awake[TC_COLOURED];
    int32_t low = 0;
    for (int32_t high = list->count; low < high;) {
        const int32_t middle = low + (high - low) / 2;
        if (cpu->scene->colour_tiles[list->spans[middle].first].colour < colour)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static task divide_launch(const cpu_backend *cpu, tc_launch launch) {
    const tc_domain domain = tc_passes[launch.pass].domain;
    task made = {launch, cpu->awake[domain].count, 0, loose_items(cpu->scene, domain), chunk_size(domain)};
    if (made.items >= 0) made.chunks = (made.items + made.chunk_items - 1) / made.chunk_items;
    if (domain != TC_COLOURED) return made;
    made.first_chunk = chunks_before_colour(cpu, launch.colour);
    made.chunks = chunks_before_colour(cpu, launch.colour + 1) - made.first_chunk;
    return made;
}

static void run_stage(cpu_backend *cpu) {
    stage *ready = &cpu->stage;
    if (ready->is_shared)
        tc_pool_run(cpu->base.pool, ready->chunks, run_chunk, cpu);
    else
        for (int32_t chunk = 0; chunk < ready->chunks; chunk++) run_chunk(cpu, chunk);
    ready->count = ready->chunks = 0;
    ready->passes = 0;
    ready->is_shared = false;
}

static void add_launch(void *context, tc_launch launch) {
    cpu_backend *cpu = context;
    stage *next = &cpu->stage;
    if (next->passes & cpu->hazards.between[launch.pass]) run_stage(cpu);
    const task added = next->tasks[next->count++] = divide_launch(cpu, launch);
    const bool is_large = tc_passes[launch.pass].domain >= TC_PARTICLES
                              ? cpu->scene->count[TC_PARTICLES] >= SHARED_PARTICLES
                              : cpu->is_shared;
    next->chunks += added.chunks;
    next->passes |= (uint64_t)1 << launch.pass;
    next->is_shared |= is_large && added.chunks > 1;
    if (!cpu->job->observer) return;
    run_stage(cpu);
    cpu->job->observer(cpu->job->observer_context, launch);
}

static tc_status run(tc_backend *backend, tc_scene *scene, const tc_job *job, tc_error *error) {
    cpu_backend *cpu = (cpu_backend *)backend;
    cpu->scene = scene;
    cpu->job = job;
    for (size_t i = 0; i < TC_COUNT_OF(body_domains); i++) TC_TRY(list_chunks(cpu, body_domains[i], error));
    const chunk_list *nodes = &cpu->awake[TC_NODE_TILES];
    int32_t tiles = 0;
    for (int32_t i = 0; i < nodes->count; i++) tiles += nodes->spans[i].end - nodes->spans[i].first;
    cpu->is_shared = tiles >= SHARED_NODE_TILES;
    tc_plan_visit(&job->plan, add_launch, cpu);
    run_stage(cpu);
    return TC_OK;
}

static void release(tc_backend *backend) {
    cpu_backend *cpu = (cpu_backend *)backend;
    for (int domain = 0; domain < TC_DOMAINS; domain++) {
        free(cpu->all[domain].spans);
        free(cpu->awake[domain].spans);
    }
    free(cpu);
}

tc_status tc_cpu_backend_create(const char *name, tc_pass_function *const *passes, int threads, tc_backend **backend,
                                tc_error *error) {
    cpu_backend *cpu = calloc(1, sizeof *cpu);
    if (!cpu) return TC_NO_MEMORY(error);
    cpu->base = (tc_backend){.name = name, .run = run, .release = release};
    cpu->passes = passes;
    cpu->hazards = tc_find_hazards();
    const tc_status status = tc_pool_create(threads, &cpu->base.pool, error);
    if (status == TC_OK)
        *backend = &cpu->base;
    else
        free(cpu);
    return status;
}
