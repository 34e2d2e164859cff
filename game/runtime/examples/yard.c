/* A flanker and a rifleman hunt a player who paces behind a wall, and who shoots back at whoever hits them.
 * docs/runtime.md says how to build it. With a name as its argument, `rookery attach --link NAME` can reach it. */
#include "rookery.h"
#include <stdio.h>
#include <stdlib.h>

#define VECTOR(x, y, z) ((const float[]){x, y, z})

static const float UPRIGHT[] = {0, 0, 0, 1};

static void require(bool is_done) {
    if (!is_done) {
        fprintf(stderr, "error: %s\n", rookery_error());
        exit(1);
    }
}

static RookeryWorld *start(const char *link) {
    RookeryOptions *options = rookery_options_new();
    if (link) require(rookery_options_set_link(options, link));
    RookeryGeometry *geometry = rookery_geometry_new();
    require(rookery_geometry_add_box(geometry, VECTOR(0, -0.5f, 0), VECTOR(80, 1, 80), UPRIGHT));
    require(rookery_geometry_add_box(geometry, VECTOR(0, 4, -8), VECTOR(16, 8, 1), UPRIGHT));
    RookeryWorld *world = rookery_world_new(options, geometry);
    require(world != NULL);
    rookery_geometry_free(geometry);
    rookery_options_free(options);
    return world;
}

int main(int count, char **arguments) {
    RookeryWorld *world = start(count > 1 ? arguments[1] : NULL);
    uint32_t player = rookery_add_target(world, VECTOR(0, 0.9f, 0), 0.3f, 1.8f);
    require(player != ROOKERY_NOBODY);
    require(rookery_spawn(world, "flanker", VECTOR(0, 4, -20), VECTOR(0, 0, 1)) != ROOKERY_NOBODY);
    require(rookery_spawn(world, "rifleman", VECTOR(3, 0.9f, -16), VECTOR(0, 0, 1)) != ROOKERY_NOBODY);
    if (rookery_spawn(world, "riflman", VECTOR(0, 1, -12), VECTOR(0, 0, 1)) == ROOKERY_NOBODY) {
        printf("refused: %s\n", rookery_error());
    }

    for (int frame = 0; frame < 50 * 120; frame++) {
        float x = (float)abs(frame % 400 - 200) / 50 - 2;
        require(rookery_move_target(world, player, VECTOR(x, 0.9f, 0), VECTOR(0, 0, -1)));
        if (frame % 100 == 0) require(rookery_noise(world, VECTOR(x, 0.9f, 0), 3, player));
        require(rookery_step(world, 1.0f / 50));

        const RookeryEvent *event;
        for (size_t index = 0; (event = rookery_event(world, index)); index++) {
            if (event->what == ROOKERY_EVENT_TYPE_HIT && event->id == player) {
                printf("%5.2f s: agent %u hits the player for %.0f\n", frame / 50.0, event->by, event->amount);
                /* It fails if that agent is dead already. */
                rookery_damage(world, event->by, 25, player, NULL);
            } else if (event->what == ROOKERY_EVENT_TYPE_DIED) {
                printf("%5.2f s: agent %u dies\n", frame / 50.0, event->id);
            }
        }
        if (!rookery_agent(world, 0)) break;
    }
    rookery_world_free(world);
    return 0;
}
