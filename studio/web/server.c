#include "studio/web/server.h"

#include <civetweb.h>
#include <errno.h>
#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

#include "formats/draft.h"
#include "formats/paths.h"
#include "studio/folder.h"
#include "studio/web/page.h"

enum { OK = 200, BAD_REQUEST = 400, FORBIDDEN = 403, NOT_FOUND = 404, TOO_LARGE = 413 };
enum { TOKEN_DIGITS = 32 };
enum { CHUNK = 4096 }; // CivetWeb's threads may have stacks of only 100 kB.

struct studio_server {
    struct mg_context *context;
    studio_page page;
    const char *folder;
    atomic_int port; // 0 until it is ready.
    char token[TOKEN_DIGITS + 1], url[96];
};

static int answer(struct mg_connection *connection, int status, const char *type, const char *body) {
    const studio_server *self = mg_get_user_data(mg_get_context(connection));
    mg_printf(connection,
              "HTTP/1.1 %d %s\r\nContent-Type: %s; charset=utf-8\r\nContent-Length: %zu\r\nConnection: close\r\n"
              "Cache-Control: no-store\r\nReferrer-Policy: same-origin\r\nX-Content-Type-Options: nosniff\r\n"
              "Content-Security-Policy: default-src 'none'; script-src '%s'; style-src 'unsafe-inline'; img-src data:; "
              "connect-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'\r\n\r\n",
              status, mg_get_response_code_text(connection, status), type, strlen(body), self->page.script_hash);
    if (strcmp(mg_get_request_info(connection)->request_method, "HEAD") != 0) mg_write(connection, body, strlen(body));
    return status;
}

static int answer_json(struct mg_connection *connection, int status, const char *key, const char *text) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddStringToObject(object, key, text);
    char *body = cJSON_PrintUnformatted(object);
    answer(connection, status, "application/json", body ? body : "{}");
    cJSON_free(body);
    cJSON_Delete(object);
    return status;
}

static bool read_query(const struct mg_connection *connection, const char *key, char *value, size_t size) {
    const char *query = mg_get_request_info(connection)->query_string;
    return query && mg_get_var(query, strlen(query), key, value, size) > 0;
}

// It takes as long whichever digit is wrong.
static bool has_token(const studio_server *self, const struct mg_connection *connection) {
    char given[TOKEN_DIGITS + 1] = "";
    int differences = !read_query(connection, "token", given, sizeof given);
    for (int i = 0; i < TOKEN_DIGITS; i++) differences |= given[i] ^ self->token[i];
    return differences == 0;
}

static bool is_own_address(const studio_server *self, const char *scheme, const char *given) {
    static const char *const names[] = {"127.0.0.1", "localhost"};
    for (size_t i = 0; given && i < TC_COUNT_OF(names); i++) {
        char own[sizeof self->url];
        // A browser leaves out port 80.
        snprintf(own, sizeof own, self->port == 80 ? "%s%s" : "%s%s:%d", scheme, names[i], self->port);
        if (strcasecmp(own, given) == 0) return true;
    }
    return false;
}

static const char *find_objection(const studio_server *self, const struct mg_connection *connection) {
    const char *origin = mg_get_header(connection, "Origin");
    if (self->port == 0 || !is_own_address(self, "", mg_get_header(connection, "Host")))
        return "The studio answers only as 127.0.0.1 or localhost.\n";
    if (origin && !is_own_address(self, "http://", origin)) return "The studio answers no page but its own.\n";
    return has_token(self, connection) ? NULL
                                       : "Open the whole address that 'trocar studio' printed, with its token.\n";
}

static tc_status copy_body(struct mg_connection *connection, tc_draft *draft, tc_error *error) {
    char chunk[CHUNK];
    for (int64_t left = mg_get_request_info(connection)->content_length; left > 0;) {
        const int size = mg_read(connection, chunk, sizeof chunk);
        if (size <= 0) return TC_REFUSE(error, "the upload was cut off");
        fwrite(chunk, 1, (size_t)size, draft->stream);
        TC_TRY(tc_draft_check(draft, error));
        left -= size;
    }
    return TC_OK;
}

static tc_status store_mesh(const studio_server *self, struct mg_connection *connection, char path[PATH_MAX],
                            tc_error *error) {
    char name[NAME_MAX];
    if (!read_query(connection, "name", name, sizeof name))
        return TC_REFUSE(error, "a mesh needs a name of under %d bytes", NAME_MAX);
    if (mg_get_request_info(connection)->content_length <= 0) return TC_REFUSE(error, "%s is empty", name);
    TC_TRY(studio_name_mesh(self->folder, name, path, error));
    tc_draft draft;
    TC_TRY(tc_draft_open(&draft, path, false, error));
    return tc_draft_close(&draft, copy_body(connection, &draft, error), error);
}

static int receive_mesh(const studio_server *self, struct mg_connection *connection) {
    if (mg_get_request_info(connection)->content_length > STUDIO_LARGEST_UPLOAD)
        return answer_json(connection, TOO_LARGE, "error", "the mesh is over the limit of 512 MiB");
    char path[PATH_MAX];
    tc_error error;
    if (store_mesh(self, connection, path, &error) == TC_OK)
        return answer_json(connection, OK, "name", tc_file_name(path));
    // A browser shows no answer until it has sent everything.
    for (char chunk[CHUNK]; mg_get_request_info(connection)->content_length > 0;)
        if (mg_read(connection, chunk, sizeof chunk) <= 0) break;
    return answer_json(connection, BAD_REQUEST, "error", error.message);
}

// Returning 0 leaves the request to CivetWeb, which only the socket does.
static int route(struct mg_connection *connection) {
    const studio_server *self = mg_get_user_data(mg_get_context(connection));
    const struct mg_request_info *request = mg_get_request_info(connection);
    const char *objection = find_objection(self, connection), *method = request->request_method;
    const char *path = request->local_uri ? request->local_uri : "", *upgrade = mg_get_header(connection, "Upgrade");
    const bool is_get = strcmp(method, "GET") == 0;
    if (objection) return answer(connection, FORBIDDEN, "text/plain", objection);
    if (is_get && strcmp(path, "/socket") == 0 && upgrade && strcasecmp(upgrade, "websocket") == 0) return 0;
    if ((is_get || strcmp(method, "HEAD") == 0) && strcmp(path, "/") == 0)
        return answer(connection, OK, "text/html", self->page.html);
    if (strcmp(method, "POST") == 0 && strcmp(path, "/mesh") == 0) return receive_mesh(self, connection);
    return answer(connection, NOT_FOUND, "text/plain", "There is no such page.\n");
}

static tc_status start(studio_server *self, int port, studio_link *link, tc_error *error) {
    TC_TRY(studio_get_page(&self->page, error));
    uint64_t secret[2];
    if (getentropy(secret, sizeof secret) != 0)
        return TC_FAIL(error, TC_IO_FAILED, "cannot make a token: %s", strerror(errno));
    snprintf(self->token, sizeof self->token, "%016" PRIx64 "%016" PRIx64, secret[0], secret[1]);
    char address[sizeof self->url];
    snprintf(address, sizeof address, "127.0.0.1:%d", port);
    const char *options[] = {"listening_ports", address, "num_threads", "16", "tcp_nodelay", "1", NULL};
    self->context = mg_start(&(struct mg_callbacks){.begin_request = route}, self, options);
    struct mg_server_port bound;
    if (!self->context || mg_get_server_ports(self->context, 1, &bound) != 1)
        return TC_REFUSE(error, "cannot listen on port %d: it is in use, or not allowed. --port 0 picks a free one",
                         port);
    studio_link_serve(link, self->context, "/socket");
    snprintf(self->url, sizeof self->url, "http://127.0.0.1:%d/?token=%s", bound.port, self->token);
    self->port = bound.port;
    return TC_OK;
}

tc_status studio_server_start(int port, const char *folder, studio_link *link, studio_server **result,
                              tc_error *error) {
    studio_server *self = calloc(1, sizeof *self);
    if (!self) return TC_NO_MEMORY(error);
    self->folder = folder;
    mg_init_library(0);
    const tc_status status = start(self, port, link, error);
    if (status == TC_OK)
        *result = self;
    else
        studio_server_stop(self);
    return status;
}

void studio_server_stop(studio_server *server) {
    if (!server) return;
    mg_stop(server->context);
    mg_exit_library();
    free(server);
}

const char *studio_server_url(const studio_server *server) { return server->url; }
