#include "formats/gltf_file.h"

#include <cjson/cJSON.h>
#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "formats/base64.h"

// OpenGL's numbers.
enum { UNSIGNED_SHORT = 5123, UNSIGNED_INT = 5125, FLOAT = 5126, VERTEX_BUFFER = 34962, INDEX_BUFFER = 34963 };
// Lengths in the binary form have 32 bits.
#define MOST_BYTES TC_ONE(31)

typedef enum list_name { ACCESSORS, VIEWS, MESHES, NODES, SKINS, ROOTS, CHANNELS, SAMPLERS, LISTS } list_name;

// The items of a JSON array, as text.
typedef struct json_list {
    FILE *stream;
    char *text;
    size_t size;
    int32_t count;
} json_list;

struct tc_gltf {
    json_list lists[LISTS];
    FILE *data;
    int64_t data_size;
    int data_error;
    bool is_out_of_memory;
};

static const struct {
    const char *type;
    int components, component_type, target;
    bool has_bounds;
} layouts[] = {[TC_GLTF_POSITIONS] = {"VEC3", 3, FLOAT, VERTEX_BUFFER, true},
               [TC_GLTF_TRIPLES] = {"VEC3", 3, FLOAT, VERTEX_BUFFER, false},
               [TC_GLTF_JOINTS] = {"VEC4", 4, UNSIGNED_SHORT, VERTEX_BUFFER, false},
               [TC_GLTF_WEIGHTS] = {"VEC4", 4, FLOAT, VERTEX_BUFFER, false},
               [TC_GLTF_INDICES] = {"SCALAR", 1, UNSIGNED_INT, INDEX_BUFFER, false},
               [TC_GLTF_TIMES] = {"SCALAR", 1, FLOAT, 0, true},
               [TC_GLTF_SCALARS] = {"SCALAR", 1, FLOAT, 0, false},
               [TC_GLTF_VECTORS] = {"VEC3", 3, FLOAT, 0, false},
               [TC_GLTF_ROTATIONS] = {"VEC4", 4, FLOAT, 0, false},
               [TC_GLTF_MATRICES] = {"MAT4", 16, FLOAT, 0, false}};

// In the order of tc_gltf_material. The colours are the vertices' own.
static const char materials[] =
    "{\"name\":\"tissue\",\"pbrMetallicRoughness\":{\"metallicFactor\":0,\"roughnessFactor\":0.35}},"
    "{\"name\":\"steel\",\"pbrMetallicRoughness\":{\"metallicFactor\":1,\"roughnessFactor\":0.35}},"
    "{\"name\":\"matt\",\"pbrMetallicRoughness\":{\"metallicFactor\":0,\"roughnessFactor\":0.7}}";

static tc_status cannot_keep_data(int cause, tc_error *error) {
    return TC_FAIL(error, TC_IO_FAILED, "cannot keep the animation in a temporary file: %s", strerror(cause));
}

tc_status tc_gltf_create(tc_gltf **result, tc_error *error) {
    tc_gltf *gltf = calloc(1, sizeof *gltf);
    if (!gltf) return TC_NO_MEMORY(error);
    gltf->data = tmpfile();
    tc_status status = gltf->data ? TC_OK : cannot_keep_data(errno, error);
    for (json_list *list = gltf->lists; list < gltf->lists + LISTS && status == TC_OK; list++) {
        list->stream = open_memstream(&list->text, &list->size);
        if (!list->stream) status = TC_NO_MEMORY(error);
    }
    if (status == TC_OK)
        *result = gltf;
    else
        tc_gltf_destroy(gltf);
    return status;
}

void tc_gltf_destroy(tc_gltf *gltf) {
    if (!gltf) return;
    for (json_list *list = gltf->lists; list < gltf->lists + LISTS; list++) {
        if (list->stream) fclose(list->stream);
        free(list->text);
    }
    if (gltf->data) fclose(gltf->data);
    free(gltf);
}

tc_status tc_gltf_check(const tc_gltf *gltf, tc_error *error) {
    if (gltf->data_size > MOST_BYTES)
        return TC_REFUSE(error, "the animation passes the limit of %d GiB: choose a shorter range, or a larger --every",
                         (int)(MOST_BYTES >> 30));
    if (gltf->data_error != 0) return cannot_keep_data(gltf->data_error, error);
    bool is_whole = !gltf->is_out_of_memory;
    for (int list = 0; list < LISTS; list++) is_whole &= !ferror(gltf->lists[list].stream);
    return is_whole ? TC_OK : TC_NO_MEMORY(error);
}

static FILE *begin_item(tc_gltf *gltf, list_name list) {
    if (gltf->lists[list].count++ > 0) fputc(',', gltf->lists[list].stream);
    return gltf->lists[list].stream;
}

static FILE *begin_named_item(tc_gltf *gltf, list_name list, const char *name) {
    cJSON *string = cJSON_CreateStringReference(name);
    char *quoted = cJSON_PrintUnformatted(string);
    gltf->is_out_of_memory |= !quoted;
    FILE *json = begin_item(gltf, list);
    fprintf(json, "{\"name\":%s", quoted ? quoted : "");
    cJSON_free(quoted);
    cJSON_Delete(string);
    return json;
}

// With all the digits of a double, since some readers compare them with the data as doubles.
static void put_floats(FILE *json, const char *key, const float *values, int count) {
    fprintf(json, ",\"%s\":[", key);
    for (int i = 0; i < count; i++) fprintf(json, "%.17g%c", values[i], i + 1 < count ? ',' : ']');
}

static void put_bounds(FILE *json, const float *values, int32_t count, int components) {
    float least[3] = {0}, most[3] = {0};
    for (int64_t i = 0; i < (int64_t)count * components; i++) {
        const int64_t part = i % components;
        if (i == part || values[i] < least[part]) least[part] = values[i];
        if (i == part || values[i] > most[part]) most[part] = values[i];
    }
    put_floats(json, "min", least, components);
    put_floats(json, "max", most, components);
}

// Every kind is a whole number of 32-bit words, so nothing needs padding.
int32_t tc_gltf_add_accessor(tc_gltf *gltf, tc_gltf_data kind, const void *values, int32_t count) {
    const int64_t size =
        (int64_t)count * layouts[kind].components * (layouts[kind].component_type == UNSIGNED_SHORT ? 2 : 4);
    const int32_t index = gltf->lists[ACCESSORS].count;
    FILE *json = begin_item(gltf, VIEWS);
    fprintf(json, "{\"buffer\":0,\"byteOffset\":%" PRId64 ",\"byteLength\":%" PRId64, gltf->data_size, size);
    fprintf(json, layouts[kind].target != 0 ? ",\"target\":%d}" : "}", layouts[kind].target);
    json = begin_item(gltf, ACCESSORS);
    fprintf(json, "{\"bufferView\":%d,\"componentType\":%d,\"type\":\"%s\",\"count\":%d", index,
            layouts[kind].component_type, layouts[kind].type, count);
    if (layouts[kind].has_bounds) put_bounds(json, values, count, layouts[kind].components);
    fputc('}', json);
    gltf->data_size += size;
    if (gltf->data_size <= MOST_BYTES && fwrite(values, (size_t)size, 1, gltf->data) != 1) gltf->data_error = errno;
    return index;
}

static void put_primitive(FILE *json, const tc_gltf_mesh *mesh, int material) {
    fprintf(json, "{\"indices\":%d,\"material\":%d,\"attributes\":{\"POSITION\":%d,\"NORMAL\":%d,\"COLOR_0\":%d",
            mesh->triangles[material], material, mesh->positions, mesh->normals, mesh->colours);
    if (mesh->joints >= 0) fprintf(json, ",\"JOINTS_0\":%d,\"WEIGHTS_0\":%d", mesh->joints, mesh->weights);
    fputc('}', json);
    TC_EACH(const tc_gltf_target, target, mesh->targets)
        fprintf(json, "%s{\"POSITION\":%d,\"NORMAL\":%d}", target == mesh->targets.items ? ",\"targets\":[" : ",",
                target->positions, target->normals);
    fputs(mesh->targets.count > 0 ? "]}" : "}", json);
}

int32_t tc_gltf_add_mesh(tc_gltf *gltf, const tc_gltf_mesh *mesh) {
    FILE *json = begin_named_item(gltf, MESHES, mesh->name);
    for (int material = 0, written = 0; material < TC_GLTF_MATERIALS; material++) {
        if (mesh->triangles[material] < 0) continue;
        fputs(written++ > 0 ? "," : ",\"primitives\":[", json);
        put_primitive(json, mesh, material);
    }
    fputc(']', json);
    TC_EACH(const tc_gltf_target, target, mesh->targets)
        fprintf(json, "%s\"step %" PRId64 "\"", target == mesh->targets.items ? ",\"extras\":{\"targetNames\":[" : ",",
                target->step);
    fputs(mesh->targets.count > 0 ? "]}}" : "}", json);
    return gltf->lists[MESHES].count - 1;
}

int32_t tc_gltf_next_node(const tc_gltf *gltf) { return gltf->lists[NODES].count; }

int32_t tc_gltf_add_node(tc_gltf *gltf, const tc_gltf_node *node) {
    const int32_t index = tc_gltf_next_node(gltf);
    FILE *json = begin_named_item(gltf, NODES, node->name);
    if (node->pose) put_floats(json, "translation", node->pose->translation, 3);
    if (node->pose) put_floats(json, "rotation", node->pose->rotation, 4);
    if (node->is_hidden) fputs(",\"scale\":[0,0,0]", json);
    if (node->mesh) fprintf(json, ",\"mesh\":%d", *node->mesh);
    if (node->skin) fprintf(json, ",\"skin\":%d", *node->skin);
    for (int32_t i = 0; i < node->child_count; i++)
        fprintf(json, "%s%d", i > 0 ? "," : ",\"children\":[", node->children[i]);
    fputs(node->child_count > 0 ? "]}" : "}", json);
    if (node->is_root) fprintf(begin_item(gltf, ROOTS), "%d", index);
    return index;
}

int32_t tc_gltf_add_skin(tc_gltf *gltf, int32_t first_joint, int32_t joints, int32_t inverse_binds) {
    FILE *json = begin_item(gltf, SKINS);
    fprintf(json, "{\"inverseBindMatrices\":%d,\"joints\":[", inverse_binds);
    for (int32_t i = 0; i < joints; i++) fprintf(json, "%d%s", first_joint + i, i + 1 < joints ? "," : "]}");
    return gltf->lists[SKINS].count - 1;
}

void tc_gltf_animate(tc_gltf *gltf, int32_t node, const char *path, int32_t times, int32_t values) {
    fprintf(begin_item(gltf, CHANNELS), "{\"sampler\":%d,\"target\":{\"node\":%d,\"path\":\"%s\"}}",
            gltf->lists[SAMPLERS].count, node, path);
    fprintf(begin_item(gltf, SAMPLERS), "{\"input\":%d,\"output\":%d,\"interpolation\":\"%s\"}", times, values,
            strcmp(path, "scale") == 0 ? "STEP" : "LINEAR");
}

// glTF allows no empty array.
static void put_list(const tc_gltf *gltf, FILE *json, const char *key, list_name list) {
    if (gltf->lists[list].count > 0) fprintf(json, ",\n\"%s\":[%s]", key, gltf->lists[list].text);
}

// All but the place of the data, and the brackets after that.
static void put_document(const tc_gltf *gltf, FILE *json) {
    fputs("{\"asset\":{\"version\":\"2.0\",\"generator\":\"Trocar " TC_VERSION
          "\"},\"scene\":0,\"scenes\":[{\"name\":\"Trocar\"",
          json);
    put_list(gltf, json, "nodes", ROOTS);
    fputs("}]", json);
    put_list(gltf, json, "nodes", NODES);
    put_list(gltf, json, "meshes", MESHES);
    put_list(gltf, json, "skins", SKINS);
    if (gltf->lists[MESHES].count > 0) fprintf(json, ",\n\"materials\":[%s]", materials);
    if (gltf->lists[CHANNELS].count > 0)
        fprintf(json, ",\n\"animations\":[{\"name\":\"recording\",\"channels\":[%s],\n\"samplers\":[%s]}]",
                gltf->lists[CHANNELS].text, gltf->lists[SAMPLERS].text);
    put_list(gltf, json, "accessors", ACCESSORS);
    put_list(gltf, json, "bufferViews", VIEWS);
    if (gltf->data_size > 0) fprintf(json, ",\n\"buffers\":[{\"byteLength\":%" PRId64, gltf->data_size);
}

static void copy_data(const tc_gltf *gltf, bool is_binary, FILE *stream) {
    tc_base64 coder = {.stream = stream};
    unsigned char block[TC_BASE64_BLOCK];
    for (size_t size; !ferror(stream) && (size = fread(block, 1, sizeof block, gltf->data)) > 0;)
        if (is_binary)
            fwrite(block, 1, size, stream);
        else
            tc_base64_write(&coder, block, size);
    tc_base64_finish(&coder);
}

static void write_text(const tc_gltf *gltf, FILE *stream) {
    put_document(gltf, stream);
    if (gltf->data_size > 0) {
        fputs(",\"uri\":\"data:application/octet-stream;base64,", stream);
        copy_data(gltf, false, stream);
        fputs("\"}]", stream);
    }
    fputs("}\n", stream);
}

// The header comes last, when the lengths are known.
static void write_binary(const tc_gltf *gltf, FILE *stream) {
    enum { MAGIC = 0x46546C67, VERSION = 2, JSON_CHUNK = 0x4E4F534A, DATA_CHUNK = 0x004E4942 };
    uint32_t header[] = {MAGIC, VERSION, 0, 0, JSON_CHUNK};
    fwrite(header, sizeof header, 1, stream);
    put_document(gltf, stream);
    fputs(gltf->data_size > 0 ? "}]}" : "}", stream);
    fprintf(stream, "%*s", (int)(-ftell(stream) & 3), "");
    header[3] = (uint32_t)((size_t)ftell(stream) - sizeof header);
    if (gltf->data_size > 0) fwrite((uint32_t[]){(uint32_t)gltf->data_size, DATA_CHUNK}, sizeof(uint32_t), 2, stream);
    copy_data(gltf, true, stream);
    header[2] = (uint32_t)ftell(stream);
    if (fseek(stream, 0, SEEK_SET) == 0) fwrite(header, sizeof header, 1, stream);
}

tc_status tc_gltf_write(tc_gltf *gltf, bool is_binary, FILE *stream, tc_error *error) {
    for (int list = 0; list < LISTS; list++) gltf->is_out_of_memory |= fflush(gltf->lists[list].stream) != 0;
    if (fseek(gltf->data, 0, SEEK_SET) != 0) gltf->data_error = errno;
    TC_TRY(tc_gltf_check(gltf, error));
    (is_binary ? write_binary : write_text)(gltf, stream);
    return ferror(gltf->data) ? cannot_keep_data(errno, error) : TC_OK;
}
