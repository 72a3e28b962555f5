/* Plays a whole run, and prints each reply. Usage: example CONTENT_JSON SEED
 *
 * A real game reads the replies with a JSON library. To need none, this one only cuts the legal
 * commands out of the text. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "deckbench.h"
#include "read_file.h"

/* Gives what follows the command at `at`. No legal command has an object inside it. */
static const char *end_of_command(const char *at) {
    for (int in_string = 0; in_string || *at != '}'; at++) {
        if (*at == '\\') {
            at++;
        } else if (*at == '"') {
            in_string = !in_string;
        }
    }
    return at + 1;
}

static const char *next_command(const char *at) {
    at = end_of_command(at);
    return *at == ',' ? at + 1 : at;
}

/* Copies the legal command of number `step`, counting round and round. Gives NULL if there is none.
 * It must be a copy, because the next call ends the life of the reply. */
static char *choose_command(const char *reply, size_t step) {
    const char *first = strstr(reply, "\"legal\":[{");
    if (first == NULL) {
        return NULL;
    }
    first = strchr(first, '{');

    size_t count = 0;
    for (const char *at = first; *at == '{'; at = next_command(at)) {
        count++;
    }
    const char *chosen = first;
    for (size_t skipped = 0; skipped < step % count; skipped++) {
        chosen = next_command(chosen);
    }
    size_t length = (size_t)(end_of_command(chosen) - chosen);
    char *copy = calloc(length + 1, 1);
    if (copy == NULL) {
        abort();
    }
    return memcpy(copy, chosen, length);
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: example CONTENT_JSON SEED\n", stderr);
        return 2;
    }
    char setup[64];
    snprintf(setup, sizeof setup, "{\"seed\":%.20s}", argv[2]);
    char *content = read_file(argv[1]);
    DeckbenchGame *game = deckbench_open(content, setup);
    free(content);

    const char *reply = deckbench_reply(game);
    if (strstr(reply, "\"phase\":\"loading\"") != NULL) {
        fprintf(stderr, "%s\n", reply);
        deckbench_close(game);
        return 1;
    }
    puts(reply);

    for (size_t step = 0;; step++) {
        reply = deckbench_send(game, "{\"cmd\":\"legal\"}");
        puts(reply);
        /* A real game would ask the player here. */
        char *command = choose_command(reply, step);
        if (command == NULL) {
            break;
        }
        puts(deckbench_send(game, command));
        free(command);
    }
    deckbench_close(game);
    return 0;
}
