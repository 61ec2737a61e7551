#include "studio/web/link.h"

#include <civetweb.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "recorder/utf8.h"
#include "studio/json.h"

enum { MOST_UNANSWERED_FRAMES = 2, MOST_LETTERS = 256, MOST_ARRIVALS = 1024, FINAL_BIT = 0x80, OPCODE_BITS = 0x0F };

typedef struct letter {
    struct letter *next;
    int opcode;
    size_t size;
    char bytes[];
} letter;

typedef struct tab {
    studio_link *link;
    struct mg_connection *connection;
    int64_t number;
    pthread_t writer;
    pthread_cond_t has_mail;
    letter *first, **last;
    int letters, unanswered_frames;
    bool is_closed;
    size_t size; // Of the message so far, which may come in parts.
    char message[STUDIO_LARGEST_MESSAGE];
} tab;

typedef struct arrival {
    studio_news news;
    int64_t tab;
    char *text; // Of a request, or NULL if it was too large.
} arrival;

struct studio_link {
    pthread_mutex_t mutex;
    pthread_cond_t has_news, has_room;
    tab *tab;
    int64_t tabs, known_tab; // The second is the last that the solver's thread has heard of.
    arrival arrivals[MOST_ARRIVALS];
    int first, count;
    int open_tabs;
    bool is_ended;
};

tc_status studio_link_create(studio_link **result, tc_error *error) {
    studio_link *link = *result = calloc(1, sizeof *link);
    if (!link) return TC_NO_MEMORY(error);
    pthread_mutex_init(&link->mutex, NULL);
    pthread_cond_init(&link->has_news, NULL);
    pthread_cond_init(&link->has_room, NULL);
    return TC_OK;
}

void studio_link_destroy(studio_link *link) {
    for (int i = 0; link && i < link->count; i++) free(link->arrivals[(link->first + i) % MOST_ARRIVALS].text);
    free(link);
}

// A browser drops a socket whose text is not UTF-8, as a file's name may not be.
static void mend_text(char *text, size_t size) {
    for (size_t i = 0, length = 1; i < size; i += length) {
        length = tc_utf8_size(text + i, size - i);
        if (length == 0) text[i] = '?', length = 1;
    }
}

// This and the next three need the mutex.
static bool post(tab *to, int opcode, const void *bytes, size_t size) {
    letter *mail = to->letters < MOST_LETTERS ? malloc(sizeof *mail + size) : NULL;
    if (!mail) return false;
    *mail = (letter){NULL, opcode, size};
    memcpy(mail->bytes, bytes, size);
    if (opcode == MG_WEBSOCKET_OPCODE_TEXT) mend_text(mail->bytes, size);
    *to->last = mail;
    to->last = &mail->next;
    to->letters++;
    pthread_cond_signal(&to->has_mail);
    return true;
}

static void post_json(tab *to, cJSON *message) {
    char *text = cJSON_PrintUnformatted(message);
    if (text) post(to, MG_WEBSOCKET_OPCODE_TEXT, text, strlen(text));
    cJSON_free(text);
    cJSON_Delete(message);
}

static void dismiss(studio_link *link, const char *type, const char *text) {
    if (!link->tab) return;
    cJSON *message = studio_message(type);
    if (text) cJSON_AddStringToObject(message, "text", text);
    post_json(link->tab, message);
    post(link->tab, MG_WEBSOCKET_OPCODE_CONNECTION_CLOSE, "", 0);
    link->tab = NULL;
}

// A tab that outruns the solver is made to wait, so no input is dropped.
static void announce(const tab *from, studio_news news, char *text) {
    studio_link *link = from->link;
    while (link->count == MOST_ARRIVALS && !link->is_ended) pthread_cond_wait(&link->has_room, &link->mutex);
    if (link->is_ended)
        free(text);
    else
        link->arrivals[(link->first + link->count++) % MOST_ARRIVALS] = (arrival){news, from->number, text};
    pthread_cond_signal(&link->has_news);
}

static void *write_letters(void *context) {
    tab *self = context;
    bool is_broken = false;
    pthread_mutex_lock(&self->link->mutex);
    while (self->first || !self->is_closed) {
        letter *mail = self->first;
        if (!mail) {
            pthread_cond_wait(&self->has_mail, &self->link->mutex);
            continue;
        }
        if (!(self->first = mail->next)) self->last = &self->first;
        self->letters--;
        pthread_mutex_unlock(&self->link->mutex);
        is_broken = is_broken || mg_websocket_write(self->connection, mail->opcode, mail->bytes, mail->size) <= 0;
        free(mail);
        pthread_mutex_lock(&self->link->mutex);
    }
    pthread_mutex_unlock(&self->link->mutex);
    return NULL;
}

static void on_ready(struct mg_connection *connection, void *context) {
    studio_link *link = context;
    tab *self = calloc(1, sizeof *self);
    if (!self) return;
    self->link = link;
    self->connection = connection;
    self->last = &self->first;
    pthread_cond_init(&self->has_mail, NULL);
    if (pthread_create(&self->writer, NULL, write_letters, self) != 0) {
        free(self);
        return;
    }
    mg_set_user_connection_data(connection, self);
    pthread_mutex_lock(&link->mutex);
    dismiss(link, "displaced", NULL);
    link->open_tabs++;
    self->number = ++link->tabs;
    link->tab = self;
    announce(self, STUDIO_JOINED, NULL);
    pthread_mutex_unlock(&link->mutex);
}

// It is parsed by the solver's thread, since CivetWeb's have too little stack for JSON that is nested deeply.
static void take_message(tab *self) {
    announce(self, STUDIO_REQUEST, self->size <= STUDIO_LARGEST_MESSAGE ? strndup(self->message, self->size) : NULL);
    self->size = 0;
}

static int on_data(struct mg_connection *connection, int bits, char *bytes, size_t size, void *context) {
    studio_link *link = context;
    tab *self = mg_get_user_connection_data(connection);
    const int opcode = bits & OPCODE_BITS;
    if (!self || opcode == MG_WEBSOCKET_OPCODE_CONNECTION_CLOSE) return 0;
    if (opcode > MG_WEBSOCKET_OPCODE_BINARY) return 1;
    if (self->size + size <= STUDIO_LARGEST_MESSAGE) memcpy(self->message + self->size, bytes, size);
    self->size += size;
    pthread_mutex_lock(&link->mutex);
    if (link->tab == self && bits & FINAL_BIT) take_message(self);
    pthread_mutex_unlock(&link->mutex);
    return 1;
}

static void on_close(const struct mg_connection *connection, void *context) {
    studio_link *link = context;
    tab *self = mg_get_user_connection_data(connection);
    if (!self) return;
    pthread_mutex_lock(&link->mutex);
    if (link->tab == self) {
        link->tab = NULL;
        post(self, MG_WEBSOCKET_OPCODE_CONNECTION_CLOSE, "", 0);
        announce(self, STUDIO_LEFT, NULL);
    }
    self->is_closed = true;
    link->open_tabs--;
    pthread_cond_signal(&link->has_news);
    pthread_cond_signal(&self->has_mail);
    pthread_mutex_unlock(&link->mutex);
    pthread_join(self->writer, NULL);
    free(self);
}

void studio_link_serve(studio_link *link, struct mg_context *server, const char *path) {
    mg_set_websocket_handler(server, path, NULL, on_ready, on_data, on_close, link);
}

void studio_link_end(studio_link *link, const char *text) {
    pthread_mutex_lock(&link->mutex);
    dismiss(link, "ended", text);
    link->is_ended = true;
    pthread_cond_broadcast(&link->has_room);
    // A server that is stopping writes no more, so a tab gets a moment to hear it.
    struct timespec deadline;
    clock_gettime(CLOCK_MONOTONIC, &deadline);
    deadline.tv_sec += 2;
    while (link->open_tabs > 0 &&
           pthread_cond_clockwait(&link->has_news, &link->mutex, CLOCK_MONOTONIC, &deadline) == 0)
        continue;
    pthread_mutex_unlock(&link->mutex);
}

// NULL if the message is one that the link deals with.
static cJSON *read_request(studio_link *link, const arrival *message) {
    cJSON *request = message->text ? cJSON_ParseWithOpts(message->text, NULL, true) : NULL;
    const char *type = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(request, "type"));
    if (type && strcmp(type, "drawn") != 0) return request;
    tab *from = link->tab && link->tab->number == message->tab ? link->tab : NULL;
    if (from && type) from->unanswered_frames -= from->unanswered_frames > 0;
    if (from && !type)
        post_json(from,
                  studio_notice("error", message->text ? "A message was ignored: it is not a JSON object with a type"
                                                       : "A message was ignored: it is over the limit of 16 KiB"));
    cJSON_Delete(request);
    return NULL;
}

studio_news studio_link_receive(studio_link *link, int64_t until, cJSON **request) {
    const struct timespec deadline = {until / 1000000000, until % 1000000000};
    pthread_mutex_lock(&link->mutex);
    if (until > 0 && link->count == 0)
        pthread_cond_clockwait(&link->has_news, &link->mutex, CLOCK_MONOTONIC, &deadline);
    arrival next = {0};
    if (link->count > 0) {
        next = link->arrivals[link->first];
        link->first = (link->first + 1) % MOST_ARRIVALS;
        link->count--;
        pthread_cond_broadcast(&link->has_room);
    }
    if (next.news == STUDIO_JOINED) link->known_tab = next.tab;
    *request = next.news == STUDIO_REQUEST ? read_request(link, &next) : NULL;
    pthread_mutex_unlock(&link->mutex);
    free(next.text);
    return next.news;
}

static bool has_known_tab(const studio_link *link) { return link->tab && link->tab->number == link->known_tab; }

static bool send_letter(studio_link *link, int opcode, const void *bytes, size_t size) {
    pthread_mutex_lock(&link->mutex);
    const bool is_sent = has_known_tab(link) && post(link->tab, opcode, bytes, size);
    if (is_sent) link->tab->unanswered_frames += opcode == MG_WEBSOCKET_OPCODE_BINARY;
    pthread_mutex_unlock(&link->mutex);
    return is_sent;
}

bool studio_link_send(studio_link *link, const char *text) {
    return send_letter(link, MG_WEBSOCKET_OPCODE_TEXT, text, strlen(text));
}

bool studio_link_send_frame(studio_link *link, const void *bytes, size_t size) {
    return send_letter(link, MG_WEBSOCKET_OPCODE_BINARY, bytes, size);
}

bool studio_link_send_json(studio_link *link, cJSON *message) {
    char *text = cJSON_PrintUnformatted(message);
    const bool is_sent = text && studio_link_send(link, text);
    cJSON_free(text);
    cJSON_Delete(message);
    return is_sent;
}

bool studio_link_wants_frame(studio_link *link) {
    pthread_mutex_lock(&link->mutex);
    const bool wants = has_known_tab(link) && link->tab->unanswered_frames < MOST_UNANSWERED_FRAMES;
    pthread_mutex_unlock(&link->mutex);
    return wants;
}
