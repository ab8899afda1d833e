/* Prints the best play for a position with dice.
 *
 *   cc best_play.c $(pkg-config --cflags --libs shesh) && ./a.out "start 31" */
#include <shesh.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    shesh_error error;
    shesh_net *net = NULL;
    shesh_engine *engine = NULL;
    shesh_position *position = NULL;
    shesh_play best;
    int count = 0;

    if (shesh_net_open(NULL, &net, &error) || shesh_engine_create(net, 0, &engine, &error) ||
        shesh_position_parse(argc > 1 ? argv[1] : "start 31", &position, &error) ||
        shesh_rank_plays(engine, position, &best, 1, &count, &error))
        fprintf(stderr, "%s\n", error.message);
    else if (count == 0)
        printf("nothing can move\n");
    else
        printf("%s (equity %+.3f)\n", best.text, best.equity);

    shesh_position_free(position);
    shesh_engine_destroy(engine);
    shesh_net_close(net);
    return (int)error.status;
}
