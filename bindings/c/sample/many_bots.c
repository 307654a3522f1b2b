/* Three guards think in one call, which is recorded: many_bots guard.toml guards.recording */

#include <reckon.h>

#include "check.h"

#include <inttypes.h>
#include <stdio.h>

static reckon_name find(reckon_definition definition, int32_t sort, reckon_name group, const char* text) {
    reckon_name name;
    check(definition, reckon_find(definition, sort, group, text, &name));
    return name;
}

static void think(reckon_definition definition, reckon_batch batch, const reckon_brain* brains, int64_t now) {
    const reckon_name enemies = find(definition, RECKON_GROUP, 0, "enemies");

    const float health[] = {100, 80, 15};
    const uint32_t offsets[] = {0, 0, 2, 3}; /* The first guard senses no enemy, the second two, the third one. */
    const uint64_t ids[] = {7, 8, 8};
    const float distance[] = {20, 5, 3};
    const float visible[] = {1, 0, 1};

    const reckon_targets groups[] = {
        {.group = enemies, .offset_count = 4, .id_count = 3, .offsets = offsets, .ids = ids}};
    const reckon_column columns[] = {
        {.input = find(definition, RECKON_INPUT, 0, "health"), .count = 3, .cells = health},
        {.input = find(definition, RECKON_TARGET_INPUT, enemies, "distance"), .count = 3, .cells = distance}};
    const reckon_rows rows = {.size = sizeof rows,
                              .brain_count = 3,
                              .column_count = 2,
                              .group_count = 1,
                              .brains = brains,
                              .columns = columns,
                              .groups = groups};

    reckon_events events = {.size = sizeof events};
    do {
        for (uint32_t i = 0; i < events.question_count; ++i) {
            events.questions[i].answer = visible[events.questions[i].target_row];
        }
        check(batch, reckon_think_many(batch, &rows, now, &events));
    } while (events.question_count != 0);

    char text[256];
    for (uint32_t i = 0; i < events.refusal_count; ++i) {
        check(batch, reckon_refusal_text(batch, i, text, sizeof text, NULL));
        fprintf(stderr, "%s\n", text);
    }
    for (uint32_t i = 0; i < events.started_count; ++i) {
        check(definition, reckon_name_text(definition, events.started[i].behavior, text, sizeof text, NULL));
        printf("row %" PRIu32 " starts %s\n", events.started[i].row, text);
    }
}

int main(int argc, char** argv) {
    reckon_definition definition;
    if (argc != 3 || reckon_definition_create(RECKON_ABI_VERSION, &definition) != RECKON_OK) {
        fprintf(stderr, "usage: many_bots DEFINITION RECORDING\n");
        return 2;
    }
    check(definition, reckon_load_file(definition, argv[1]));
    reckon_batch batch;
    check(definition, reckon_batch_create(definition, &batch));

    const char* const names[] = {"Ada", "Brom", "Cora"};
    reckon_brain brains[3];
    for (uint64_t bot = 0; bot < 3; ++bot) {
        check(definition, reckon_brain_create(definition, bot, 0, &brains[bot]));
        check(definition, reckon_label(definition, 0, bot, names[bot], "guards"));
    }

    check(definition, reckon_record_start(definition, argv[2]));
    think(definition, batch, brains, 0);
    check(definition, reckon_mark(definition, 0, "wounded", 2, 1, "by a wolf"));
    check(definition, reckon_record_stop(definition));

    for (int row = 0; row < 3; ++row) {
        reckon_destroy(brains[row]);
    }
    reckon_destroy(batch);
    reckon_destroy(definition);
    return 0;
}
