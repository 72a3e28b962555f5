/* Plays a game that Deckbench has exported. All strings are UTF-8 and end with a zero.
 *
 * No argument makes these functions crash, be it null or nonsense: the reply says what is wrong.
 * Handles share nothing, so each thread can have its own. */

#ifndef DECKBENCH_H
#define DECKBENCH_H

#ifdef __cplusplus
extern "C" {
#endif

typedef struct DeckbenchGame DeckbenchGame;

/* Opens the text of an exported content.json with a set-up such as {"seed":7}, or NULL for none.
 * It keeps neither string, and never returns NULL. If the game cannot start, each reply has the
 * cause as its state's load_error. */
DeckbenchGame *deckbench_open(const char *content_json, const char *setup_json);

/* Carries out one command, such as {"cmd":"legal"}, and returns the reply as JSON. The reply
 * belongs to the game, and lasts until the next call with it. A refused command changes nothing,
 * and has the cause as its state's error. */
const char *deckbench_send(DeckbenchGame *game, const char *command_json);

/* Returns the latest reply again. Before any command, that tells how the game starts. */
const char *deckbench_reply(DeckbenchGame *game);

/* Frees the game and its reply. The handle must not be used afterwards. */
void deckbench_close(DeckbenchGame *game);

#ifdef __cplusplus
}
#endif

#endif
