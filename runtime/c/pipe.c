/* Answers commands as `deckbench play` does, for the comparison with it.
 * Usage: pipe CONTENT_JSON SETUP */

#define _POSIX_C_SOURCE 200809L

#include <stdio.h>
#include <stdlib.h>

#include "deckbench.h"
#include "read_file.h"

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: pipe CONTENT_JSON SETUP\n", stderr);
        return 2;
    }
    char *content = read_file(argv[1]);
    DeckbenchGame *game = deckbench_open(content, argv[2]);
    free(content);
    puts(deckbench_reply(game));

    char *line = NULL;
    size_t capacity = 0;
    while (getline(&line, &capacity, stdin) >= 0) {
        puts(deckbench_send(game, line));
    }
    free(line);
    deckbench_close(game);
    return 0;
}
