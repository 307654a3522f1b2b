/* One guard, for a few seconds: first_bot guard.toml */

#include <reckon.h>

#include "check.h"

#include <inttypes.h>
#include <stdio.h>

/* The game's side, reduced to what the guard senses. */
struct tick {
    int64_t now;
    int health;
    uint64_t enemy; /* 0 if none is near. */
    float distance;
    float visible;
};

static const struct tick story[] = {
    {0, 100, 0, 0, 0}, {1000, 100, 7, 12, 0}, {2000, 100, 7, 10, 1}, {3000, 15, 7, 2, 1}};

static void print(reckon_definition definition, int64_t now, const char* verb, const reckon_decision* decision) {
    char name[256];
    check(definition, reckon_name_text(definition, decision->behavior, name, sizeof name, NULL));
    printf("%" PRId64 " ms: %s %s", now, verb, name);
    if (decision->has_target) {
        printf(" on %" PRIu64, decision->target);
    }
    printf("\n");
}

int main(int argc, char** argv) {
    reckon_definition definition;
    if (reckon_definition_create(RECKON_ABI_VERSION, &definition) != RECKON_OK) {
        return 2;
    }
    check(definition, reckon_load_file(definition, argc > 1 ? argv[1] : "guard.toml"));

    reckon_name health;
    reckon_name enemies;
    reckon_name distance;
    check(definition, reckon_find(definition, RECKON_INPUT, 0, "health", &health));
    check(definition, reckon_find(definition, RECKON_GROUP, 0, "enemies", &enemies));
    check(definition, reckon_find(definition, RECKON_TARGET_INPUT, enemies, "distance", &distance));

    reckon_brain brain;   /* One for each bot. */
    reckon_senses senses; /* One for each thread, reused for every bot. */
    check(definition, reckon_brain_create(definition, 1, 0, &brain));
    check(definition, reckon_senses_create(definition, &senses));
    check(brain, reckon_brain_watch(brain, 1));

    for (const struct tick* tick = story; tick != story + sizeof story / sizeof *story; ++tick) {
        check(senses, reckon_clear(senses));
        check(senses, reckon_senses_set(senses, health, tick->health));
        if (tick->enemy != 0) {
            check(senses, reckon_senses_add_target(senses, enemies, tick->enemy));
            check(senses, reckon_senses_set(senses, distance, tick->distance));
        }

        reckon_events events = {.size = sizeof events};
        do {
            for (uint32_t i = 0; i < events.question_count; ++i) {
                events.questions[i].answer = tick->visible; /* A game casts its ray here. */
            }
            check(senses, reckon_think(senses, brain, tick->now, &events));
        } while (events.question_count != 0);

        for (uint32_t i = 0; i < events.stopped_count; ++i) {
            print(definition, tick->now, "stop ", &events.stopped[i]); /* It cancels the action here, */
        }
        for (uint32_t i = 0; i < events.started_count; ++i) {
            print(definition, tick->now, "start", &events.started[i]); /* and begins the new one here. */
        }
    }

    char why[4096];
    check(brain, reckon_brain_explain(brain, why, sizeof why, NULL));
    printf("\n%s", why);

    reckon_destroy(senses);
    reckon_destroy(brain);
    reckon_destroy(definition);
    return 0;
}
