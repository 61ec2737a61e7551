// Mesh files, through Assimp. Every object in a file is placed by its transform and becomes part of one surface.
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "formats/file.h"
#include "formats/mesh_check.h"
#include "formats/triangles.h"

#define MAX_MESH_BYTES ((size_t)2047 << 20)

static const char *known_extension(const char *path) {
    static const char *const extensions[] = {"stl", "obj", "ply", "fbx", "gltf", "glb"};
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < TC_COUNT_OF(extensions); i++)
        if (strcasecmp(dot + 1, extensions[i]) == 0) return extensions[i];
    return NULL;
}

bool tc_is_mesh_path(const char *path) { return known_extension(path) != NULL; }

// Areas of faces, and six times the volume within them.
typedef struct normal_tally {
    double all, missing, wrong, volume;
} normal_tally;

static void tally_face(const struct aiMesh *mesh, const unsigned corners[3], normal_tally *tally) {
    struct aiVector3D edges[2] = {mesh->mVertices[corners[1]], mesh->mVertices[corners[2]]}, normal;
    for (int i = 0; i < 2; i++) aiVector3Subtract(&edges[i], &mesh->mVertices[corners[0]]);
    aiVector3CrossProduct(&normal, &edges[0], &edges[1]);
    int given = 0, agreeing = 0;
    for (int i = 0; mesh->mNormals && i < 3; i++) {
        given += aiVector3SquareLength(&mesh->mNormals[corners[i]]) > 0;
        agreeing += aiVector3DotProduct(&mesh->mNormals[corners[i]], &normal) > 0;
    }
    const double area = aiVector3Length(&normal);
    tally->all += area;
    tally->missing += given < 3 ? area : 0;
    tally->wrong += given == 3 && agreeing == 0 ? area : 0;
    tally->volume += aiVector3DotProduct(&normal, &mesh->mVertices[corners[0]]);
}

// A thousandth of the area is let pass, because smoothed normals often disagree with a scan's slivers.
static tc_normals judge_normals(const normal_tally *tally) {
    if (tally->missing > tally->all / 1000) return TC_NORMALS_MISSING;
    return tally->wrong > tally->all / 1000 || tally->volume < 0 ? TC_NORMALS_WRONG : TC_NORMALS_SOUND;
}

static tc_status gather(const struct aiScene *scene, tc_triangles *triangles, tc_error *error) {
    size_t vertex_count = 0, face_count = 0;
    for (unsigned i = 0; i < scene->mNumMeshes; i++) {
        vertex_count += scene->mMeshes[i]->mNumVertices;
        for (unsigned face = 0; face < scene->mMeshes[i]->mNumFaces; face++)
            face_count += scene->mMeshes[i]->mFaces[face].mNumIndices == 3;
    }
    if (face_count == 0) return TC_REFUSE(error, "it has no faces: it is a cloud of points or lines, or it is cut off");
    TC_TRY(tc_triangles_allocate(triangles, vertex_count, face_count, error));
    double(*vertex)[3] = triangles->vertices;
    int32_t(*face)[3] = triangles->faces;
    normal_tally tally = {0};
    for (unsigned i = 0; i < scene->mNumMeshes; i++) {
        const struct aiMesh *mesh = scene->mMeshes[i];
        for (const struct aiFace *source = mesh->mFaces; source < mesh->mFaces + mesh->mNumFaces; source++) {
            if (source->mNumIndices != 3) continue;
            for (int corner = 0; corner < 3; corner++)
                (*face)[corner] = (int32_t)(vertex - triangles->vertices + source->mIndices[corner]);
            tally_face(mesh, source->mIndices, &tally);
            face++;
        }
        for (const struct aiVector3D *source = mesh->mVertices; source < mesh->mVertices + mesh->mNumVertices; source++)
            memcpy(vertex++, (double[]){source->x, source->y, source->z}, sizeof *vertex);
    }
    triangles->normals = judge_normals(&tally);
    return TC_OK;
}

static tc_status import(const char *path, tc_file *file, const char *extension, tc_triangles *triangles,
                        tc_error *error) {
    TC_TRY(tc_check_mesh_file(file, extension, error));
    const unsigned steps = aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_PreTransformVertices;
    // Only glTF keeps geometry in other files, which Assimp needs the path to find.
    const struct aiScene *scene = extension[0] == 'g'
                                      ? aiImportFile(path, steps)
                                      : aiImportFileFromMemory(file->bytes, (unsigned)file->size, steps, extension);
    if (!scene) {
        // Some of Assimp's reasons name a stand-in for the file, and say nothing more.
        const char *reason = strstr(aiGetErrorString(), "$$$") ? "it is not in that format" : aiGetErrorString();
        return TC_REFUSE(error, "it cannot be read, and may be cut off or damaged: %.300s", reason);
    }
    const tc_status status = gather(scene, triangles, error);
    aiReleaseImport(scene);
    return status;
}

tc_status tc_read_mesh_file(const char *path, tc_triangles *triangles, tc_error *error) {
    const char *extension = known_extension(path);
    if (!extension) return TC_REFUSE(error, "%s: a mesh must be an .stl, .obj, .ply, .fbx, .gltf or .glb file", path);
    tc_file file;
    tc_status status = tc_read_file(path, MAX_MESH_BYTES, &file, error);
    if (status == TC_OK) {
        status = import(path, &file, extension, triangles, error);
        if (status != TC_OK) tc_locate(error, path);
    }
    free(file.block);
    return status;
}
