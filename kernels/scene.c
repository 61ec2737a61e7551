#include "kernels/scene.h"

#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE = 64, PAGE = 4096 };

#define DESCRIBE_MANY(name, type, domain, role, components) \
    {#name, offsetof(tc_scene, name), sizeof(type), domain, role, components},
#define DESCRIBE_ONE(name, type, domain, role) DESCRIBE_MANY(name, type, domain, role, 1)
const tc_array_info tc_arrays[TC_ARRAY_COUNT] = {TC_SCENE_ARRAYS(DESCRIBE_ONE, DESCRIBE_MANY)};

static size_t pointer_offset(int array, int component) {
    return tc_arrays[array].offset + (size_t)component * sizeof(void *);
}

void *tc_scene_array(const tc_scene *scene, int array, int component) {
    void *data;
    memcpy(&data, (const char *)scene + pointer_offset(array, component), sizeof data);
    return data;
}

void tc_scene_set_array(tc_scene *scene, int array, int component, void *data) {
    memcpy((char *)scene + pointer_offset(array, component), &data, sizeof data);
}

size_t tc_scene_array_bytes(const tc_scene *scene, int array) {
    return tc_arrays[array].element_size * (size_t)scene->count[tc_arrays[array].domain];
}

// A pass walks two dozen node arrays in step. Starting each at its own place in a page spreads them over the cache.
static size_t stagger(int array, int component) {
    if (tc_arrays[array].domain != TC_NODES) return 0;
    return pointer_offset(array, component) / sizeof(void *) * 5 * CACHE_LINE % PAGE;
}

static void *allocate_array(const tc_scene *scene, int array, int component) {
    // A vector load at the last item reads a tile further.
    const size_t bytes = tc_scene_array_bytes(scene, array) + TC_TILE * sizeof(int64_t);
    const size_t alignment = tc_arrays[array].domain == TC_NODES ? PAGE : CACHE_LINE;
    void *block;
    if (posix_memalign(&block, alignment, stagger(array, component) + bytes) != 0) return NULL;
    return memset((char *)block + stagger(array, component), 0, bytes);
}

// Frees the arrays of `scene` that `other` does not share.
static void free_unshared(const tc_scene *scene, const tc_scene *other) {
    for (int array = 0; array < TC_ARRAY_COUNT; array++)
        for (int component = 0; component < tc_arrays[array].components; component++) {
            char *data = tc_scene_array(scene, array, component);
            if (data && data != tc_scene_array(other, array, component)) free(data - stagger(array, component));
        }
}

tc_status tc_scene_resize(tc_scene *scene, const int32_t count[TC_DOMAINS], tc_error *error) {
    tc_scene resized = *scene;
    memcpy(resized.count, count, sizeof resized.count);
    for (int array = 0; array < TC_ARRAY_COUNT; array++) {
        const size_t old_bytes = tc_scene_array_bytes(scene, array), bytes = tc_scene_array_bytes(&resized, array);
        for (int component = 0; component < tc_arrays[array].components; component++) {
            const void *old = tc_scene_array(scene, array, component);
            if (old && bytes == old_bytes) continue;
            void *data = allocate_array(&resized, array, component);
            if (!data) {
                free_unshared(&resized, scene);
                return TC_NO_MEMORY(error);
            }
            if (old) memcpy(data, old, bytes < old_bytes ? bytes : old_bytes);
            tc_scene_set_array(&resized, array, component, data);
        }
    }
    free_unshared(scene, &resized);
    *scene = resized;
    return TC_OK;
}

void tc_scene_free(tc_scene *scene) {
    const tc_scene empty = {0};
    free_unshared(scene, &empty);
    *scene = empty;
}
