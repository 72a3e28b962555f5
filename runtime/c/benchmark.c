/* Measures the library: how long it takes to open a game and to answer a command, and whether
 * memory grows over many games.
 *
 * usage: benchmark content.json GAMES */

#define _POSIX_C_SOURCE 200809L

#include <string.h>
#include <sys/resource.h>
#include <time.h>

#include "deckbench.h"
#include "read_file.h"

static double milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static long most_memory(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
}

int main(int count, char **arguments) {
    char *content = count == 3 ? read_file(arguments[1]) : NULL;
    long games = content ? atol(arguments[2]) : 0;
    if (games < 10) {
        fprintf(stderr, "usage: benchmark content.json GAMES (10 or more)\n");
        return 2;
    }
    double opening = 0, first_opening = 0, answering = 0;
    long commands = 0, slow_commands = 0, early_memory = 0;
    for (long seed = 1; seed <= games; seed++) {
        char setup[64];
        snprintf(setup, sizeof setup, "{\"seed\":%ld,\"bot\":\"random\"}", seed);
        double began = milliseconds();
        DeckbenchGame *game = deckbench_open(content, setup);
        opening += milliseconds() - began;
        if (seed == 1) first_opening = opening;

        const char *reply = deckbench_reply(game);
        if (!strstr(reply, "\"load_error\":\"\"")) {
            fprintf(stderr, "%s\n", reply);
            return 1;
        }
        while (!strstr(reply, "\"kind\":\"run_over\"")) {
            began = milliseconds();
            reply = deckbench_send(game, "{\"cmd\":\"auto\"}");
            double taken = milliseconds() - began;
            answering += taken;
            slow_commands += taken >= 1;
            commands++;
        }
        deckbench_close(game);
        if (seed == games / 10) early_memory = most_memory();
    }
    printf("opening: %.1f ms the first time, %.1f ms on average\n", first_opening, opening / (double)games);
    printf("a command: %.3f ms on average; %ld of %ld took 1 ms or more\n", answering / (double)commands,
           slow_commands, commands);
    printf("most memory: %ld KiB after %ld games, %ld KiB after %ld\n", early_memory, games / 10, most_memory(), games);
    free(content);
    return 0;
}
