#include "apps/shesh/serve/assets.h"

#include "apps/support/client.h"
#include "apps/support/network.h"

EMBED(INDEX_HTML, "index.html");
EMBED(STYLE_CSS, "style.css");
EMBED(API_JS, "api.js");
EMBED(BOARD_JS, "board.js");
EMBED(DOM_JS, "dom.js");
EMBED(GAME_JS, "game.js");
EMBED(MAIN_JS, "main.js");
EMBED(MOVER_JS, "mover.js");
EMBED(POSITION_JS, "position.js");
EMBED(REVIEW_JS, "review.js");
EMBED(TRANSPORT_JS, "transport.js");
EMBED(VERDICT_JS, "verdict.js");

#define SCRIPT "text/javascript; charset=utf-8"

static const Asset ASSETS[] = {
    {"/", "text/html; charset=utf-8", INDEX_HTML},
    {"/style.css", "text/css; charset=utf-8", STYLE_CSS},
    {"/api.js", SCRIPT, API_JS},
    {"/board.js", SCRIPT, BOARD_JS},
    {"/dom.js", SCRIPT, DOM_JS},
    {"/game.js", SCRIPT, GAME_JS},
    {"/main.js", SCRIPT, MAIN_JS},
    {"/mover.js", SCRIPT, MOVER_JS},
    {"/position.js", SCRIPT, POSITION_JS},
    {"/review.js", SCRIPT, REVIEW_JS},
    {"/transport.js", SCRIPT, TRANSPORT_JS},
    {"/verdict.js", SCRIPT, VERDICT_JS},
};

const Asset *find_asset(const char *path)
{
    for (int i = 0; i < COUNT_OF(ASSETS); i++)
        if (strcmp(ASSETS[i].path, path) == 0)
            return &ASSETS[i];
    return NULL;
}
