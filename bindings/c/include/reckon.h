/* Reckon's C API: link libreckon. See docs/c.md.
 *
 * Errors    A function that fails returns a status other than RECKON_OK. `reckon_message`, given the handle that was
 *           the function's first argument, says why.
 * Memory    No pointer that you pass is kept after the call. Text is UTF-8 and ends in a 0. An array may be null if
 *           its count is 0.
 * Output    A function that fills an array or a text takes its capacity, and sets `*count` or `*length` to what there
 *           is. If that does not fit, it returns RECKON_SHORT_ARRAY. A text needs `*length + 1` bytes.
 * Structs   Set the `size` of a struct that has one to its `sizeof`, and the fields that you do not use to 0.
 * Threads   Any number may use a definition at once. Any other object is used by one thread at a time. A function
 *           marked "between ticks" must not run while a brain that it concerns is thinking.
 * Time      Signed milliseconds on your own clock.
 */
#ifndef RECKON_H
#define RECKON_H

#include <stdint.h>

#ifndef RECKON_API
#define RECKON_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Handles and errors ---- */

enum { RECKON_ABI_VERSION = 1 };

/* Handles and names are never 0, and are below 2^53, so a double holds them exactly. */
typedef uint64_t reckon_handle;
typedef reckon_handle reckon_definition; /* A loaded file, with its recording and its link. */
typedef reckon_handle reckon_brain;      /* What one bot is doing, and what it remembers. */
typedef reckon_handle reckon_senses;     /* The inputs and events of one bot's think. Keep one for each thread. */
typedef reckon_handle reckon_batch;      /* The events of many bots' thinks. Keep one for each thread. */
typedef reckon_handle reckon_squad;      /* The orders and claims that some bots share. */
typedef uint64_t reckon_name;            /* A name in a definition, looked up once. It outlasts reloads. */

typedef int32_t reckon_status;
enum {
    RECKON_OK = 0,
    RECKON_BAD_HANDLE = 1,    /* Null, destroyed, of another type, or of another definition. */
    RECKON_BAD_NAME = 2,      /* Unknown, of another sort, or of another definition. */
    RECKON_BAD_ARGUMENT = 3,  /* A null pointer, a value out of range, or a call out of order. */
    RECKON_SHORT_ARRAY = 4,   /* An array, a text or a struct's `size` is too small, or offsets are wrong. */
    RECKON_BAD_DATA = 5,      /* A definition or a saved state cannot be read, or has mistakes. */
    RECKON_REFUSED = 6,       /* `reckon_think` was refused, and the brain is unchanged. */
    RECKON_SYSTEM_ERROR = 7,  /* A file could not be written, or a link could not be opened. */
    RECKON_OUT_OF_MEMORY = 8, /* Memory or handles ran out. */
    RECKON_WRONG_VERSION = 9  /* The library has another ABI than this header. */
};

RECKON_API uint32_t reckon_abi_version(void);
RECKON_API const char* reckon_version(void);                     /* Such as "1.2.0". Static text. */
RECKON_API const char* reckon_status_text(reckon_status status); /* Static text. */

/* Why the last call that failed on this object did, or what is wrong with the handle itself. It writes as much as fits,
 * and returns the whole length. */
RECKON_API uint32_t reckon_message(reckon_handle object, char* text, uint32_t capacity);

/* Destroys any object, in any order, on any thread, at any time. What other objects or running calls still need is
 * freed after them. A definition's recording and link end here. */
RECKON_API reckon_status reckon_destroy(reckon_handle object);

/* ---- Definitions ---- */

/* An empty one, to load into. Pass RECKON_ABI_VERSION. */
RECKON_API reckon_status reckon_definition_create(uint32_t abi_version, reckon_definition* definition);

/* The first load, or a reload: names stay valid, and each brain follows in its next think. After an error nothing has
 * changed. Text cannot have an `include`, and its `file` is only for messages. */
RECKON_API reckon_status reckon_load_file(reckon_definition definition, const char* file);
RECKON_API reckon_status reckon_load_text(reckon_definition definition, const char* text, uint32_t length,
                                          const char* file);

/* For generated bindings, which pass the model that `reckon bindings` wrote into them. It fails unless they can serve
 * the definition. From then on, so does a reload or a push that they cannot serve. One that they can may reorder named
 * values, so look those up again when the revision changes. */
RECKON_API reckon_status reckon_definition_bind(reckon_definition definition, const char* model);

/* How many loads, pushes and reverts it has taken. When this changes, read again any params that you keep. */
RECKON_API reckon_status reckon_revision(reckon_definition definition, uint32_t* revision);

/* The sorts of names. */
enum {
    RECKON_INPUT = 1,
    RECKON_GROUP = 2,
    RECKON_TARGET_INPUT = 3,
    RECKON_BEHAVIOR = 4,
    RECKON_TYPE = 5,
    RECKON_PRIORITY = 6,
    RECKON_SET = 7,
    RECKON_KIND = 8,
    RECKON_PARAM = 9
};

/* `group` is that of a RECKON_TARGET_INPUT, and 0 for the other sorts. */
RECKON_API reckon_status reckon_find(reckon_definition definition, int32_t sort, reckon_name group, const char* text,
                                     reckon_name* name);
RECKON_API reckon_status reckon_list(reckon_definition definition, int32_t sort, reckon_name group, reckon_name* names,
                                     uint32_t capacity, uint32_t* count);
/* It also knows the names that a reload has removed. */
RECKON_API reckon_status reckon_name_text(reckon_definition definition, reckon_name name, char* text, uint32_t capacity,
                                          uint32_t* length);

/* An input takes a number (a flag is 1 or 0), milliseconds, the position of a named value, or a 64-bit id. */
enum { RECKON_NUMBER = 0, RECKON_DURATION = 1, RECKON_NAMED_VALUE = 2, RECKON_ID = 3 };

typedef struct reckon_input_info {
    uint32_t size;
    int32_t type;
    reckon_name group;    /* 0 for one of the bot's own. */
    uint32_t value_count; /* Of its named values. */
    uint8_t is_lazy;
    uint8_t is_derived; /* A formula gives it, so you do not. */
    uint8_t has_default;
    uint8_t is_exact; /* An `equals` reads it, so put no whole number in its column that a float would change. */
} reckon_input_info;

/* Here and below, `input` is a RECKON_INPUT or a RECKON_TARGET_INPUT. */
RECKON_API reckon_status reckon_get_input(reckon_definition definition, reckon_name input, reckon_input_info* info);
RECKON_API reckon_status reckon_find_value(reckon_definition definition, reckon_name input, const char* text,
                                           uint32_t* position);
RECKON_API reckon_status reckon_value_text(reckon_definition definition, reckon_name input, uint32_t position,
                                           char* text, uint32_t capacity, uint32_t* length);

enum {
    RECKON_HAS_FLAG = 1,
    RECKON_HAS_INTEGER = 2,
    RECKON_HAS_NUMBER = 4,
    RECKON_HAS_DURATION = 8,
    RECKON_HAS_TEXT = 16
};

typedef struct reckon_param {
    uint32_t size;
    uint32_t forms;  /* The RECKON_HAS_ bits of the forms that it can be read in. 0 if the behavior lacks it. */
    int64_t integer; /* Also a flag, as 1 or 0. */
    double number;
    int64_t duration;
} reckon_param;

RECKON_API reckon_status reckon_get_param(reckon_definition definition, reckon_name behavior, reckon_name param,
                                          reckon_param* value);
/* Empty unless it has RECKON_HAS_TEXT. */
RECKON_API reckon_status reckon_param_text(reckon_definition definition, reckon_name behavior, reckon_name param,
                                           char* text, uint32_t capacity, uint32_t* length);

/* ---- Events ---- */

enum { RECKON_MAX_ACTIVE = 8 }; /* The most decisions that one bot runs, or stops in one call. */

enum { RECKON_DONE = 0, RECKON_FAILED = 1, RECKON_TIMED_OUT = 2, RECKON_TARGET_LOST = 3, RECKON_INTERRUPTED = 4 };

/* One run of a behavior, or of one of its steps. */
typedef struct reckon_decision {
    reckon_name behavior;
    reckon_name type; /* What you execute. */
    uint64_t target;
    uint64_t run; /* For `reckon_brain_finish`. */
    uint32_t row; /* The bot's position among the brains of a batch. Otherwise 0. */
    float score;  /* In `started` and `active`. */
    uint32_t step;
    uint8_t has_target;
    uint8_t reason;      /* Of a stop: RECKON_DONE and so on. */
    uint8_t is_position; /* The target is a point: see `reckon_positions_of`. */
    uint8_t reserved;
} reckon_decision;

/* The bits of a float that stands for no value: in a column, and in a question that is not answered yet. */
enum { RECKON_UNSET_BITS = 0x7FD1A2E5 };

/* A lazy input that a think needs. Write the answer into it. */
typedef struct reckon_question {
    reckon_name input;
    uint64_t target;    /* For a target's input. */
    uint64_t answer_id; /* For a RECKON_ID. Also set `answer` to 1, or to 0 for none. */
    uint32_t row;
    uint32_t target_row; /* The target's position in its group's columns, or among those added to the senses. */
    float answer;
    uint32_t reserved;
} reckon_question;

enum { RECKON_GRANTED = 0, RECKON_TAKEN = 1 };

/* Only for a host that grants claims itself, without a squad: what a bot requests, or what it is told. */
typedef struct reckon_claim {
    reckon_name behavior;
    uint64_t target;
    uint32_t row; /* Of a request. */
    float score;  /* Of a request. */
    uint8_t has_target;
    uint8_t status; /* What it is told: RECKON_GRANTED or RECKON_TAKEN. */
    uint8_t reserved[6];
} reckon_claim;

enum { RECKON_UNSET_INPUT = 1, RECKON_UNANSWERED = 2, RECKON_WRONG_VALUE = 3, RECKON_OTHER_REFUSAL = 4 };

/* A bot whose think was refused. It is unchanged. */
typedef struct reckon_refusal {
    reckon_name input; /* The one at fault, or 0. */
    uint32_t row;
    int32_t cause;
} reckon_refusal;

/* What a think fills in. The arrays belong to the senses or the batch, until its next think, clear or destruction.
 * While there are questions, the other lists are empty: answer them all, and repeat the call with the same arguments.
 * Then cancel what stopped, and begin what started. One bot's events lie together; the bots are in no fixed order. */
typedef struct reckon_events {
    uint32_t size;
    uint32_t question_count;
    uint32_t stopped_count;
    uint32_t started_count;
    uint32_t active_count;
    uint32_t claim_count;
    uint32_t refusal_count;
    uint32_t reserved;
    reckon_question* questions;
    const reckon_decision* stopped;
    const reckon_decision* started;
    const reckon_decision* active;
    const reckon_claim* claims;
    const reckon_refusal* refusals;
} reckon_events;

/* ---- Brains ---- */

/* Random draws depend only on `seed`, `bot` and the brain's own past. */
RECKON_API reckon_status reckon_brain_create(reckon_definition definition, uint64_t bot, uint64_t seed,
                                             reckon_brain* brain);

/* Reports RECKON_DONE or RECKON_FAILED; the next think lists the stop. `was_running`, which may be null, is set to 0
 * if that run had already stopped. */
RECKON_API reckon_status reckon_brain_finish(reckon_brain brain, uint64_t run, int32_t outcome, int64_t now,
                                             int32_t* was_running);

/* Each of these three stops all that runs, frees the bot's claims, and needs room for RECKON_MAX_ACTIVE stops. A reset
 * also forgets histories, back-offs and delays. A despawn also does `reckon_forget`, and destroys the brain. For a
 * member of a squad, call them between ticks. */
RECKON_API reckon_status reckon_brain_stop_all(reckon_brain brain, int64_t now, reckon_decision* stopped,
                                               uint32_t capacity, uint32_t* count);
RECKON_API reckon_status reckon_brain_reset(reckon_brain brain, int64_t now, reckon_decision* stopped,
                                            uint32_t capacity, uint32_t* count);
RECKON_API reckon_status reckon_brain_despawn(reckon_brain brain, int64_t now, reckon_decision* stopped,
                                              uint32_t capacity, uint32_t* count);

RECKON_API reckon_status reckon_brain_running(reckon_brain brain, reckon_decision* running, uint32_t capacity,
                                              uint32_t* count);

typedef struct reckon_brain_info {
    uint32_t size;
    uint32_t reserved;
    uint64_t bot;
    reckon_name kind;   /* 0 if it has none. */
    int64_t next_ready; /* When its next `delay` ends: think then. INT64_MAX if none is running. */
} reckon_brain_info;

RECKON_API reckon_status reckon_brain_get(reckon_brain brain, reckon_brain_info* info);

/* A kind of 0 is none. */
RECKON_API reckon_status reckon_brain_set_kind(reckon_brain brain, reckon_name kind);
/* The value of a RECKON_INPUT unless you set it: its kind's, or else the default. NaN if it has neither. */
RECKON_API reckon_status reckon_brain_trait(reckon_brain brain, reckon_name input, double* value);
RECKON_API reckon_status reckon_brain_set_enabled(reckon_brain brain, reckon_name set, int32_t enabled);
RECKON_API reckon_status reckon_brain_is_enabled(reckon_brain brain, reckon_name set, int32_t* enabled);

/* Per-bot changes. Setting the definition's own value undoes one. */
RECKON_API reckon_status reckon_brain_set_weight_scale(reckon_brain brain, reckon_name behavior, float scale);
RECKON_API reckon_status reckon_brain_set_priority(reckon_brain brain, reckon_name behavior, reckon_name priority);
RECKON_API reckon_status reckon_brain_set_exclusion(reckon_brain brain, reckon_name first, reckon_name second,
                                                    int32_t excluded);
RECKON_API reckon_status reckon_brain_set_exclusive(reckon_brain brain, reckon_name priority, int32_t exclusive);
RECKON_API reckon_status reckon_brain_set_max_active(reckon_brain brain, uint32_t count);
RECKON_API reckon_status reckon_brain_clear_changes(reckon_brain brain);

/* The whole state as portable bytes. A load takes over the bot id too, and moves the cooldowns on by `away`. It sets
 * `dropped`, which may be null, to how many things the definition no longer has; `reckon_message` then lists them. */
RECKON_API reckon_status reckon_brain_save(reckon_brain brain, int64_t now, uint8_t* bytes, uint32_t capacity,
                                           uint32_t* count);
RECKON_API reckon_status reckon_brain_load(reckon_brain brain, const uint8_t* bytes, uint32_t count, int64_t now,
                                           int64_t away, uint32_t* dropped);

/* A watched brain keeps its latest think, and is asked all its lazy inputs. The other two need such a think: one gives
 * every candidate's score and result as text, and one writes a file for the command and the inspector. */
RECKON_API reckon_status reckon_brain_watch(reckon_brain brain, int32_t watched);
RECKON_API reckon_status reckon_brain_explain(reckon_brain brain, char* text, uint32_t capacity, uint32_t* length);
RECKON_API reckon_status reckon_brain_save_snapshot(reckon_brain brain, const char* file);

/* ---- One bot's think: clear, fill, think ---- */

RECKON_API reckon_status reckon_senses_create(reckon_definition definition, reckon_senses* senses);
/* Forgets the inputs of senses. For senses or a batch, it also gives up a think whose questions are open. To keep the
 * events of a batch's other bots, repeat the call without answering instead. A bot that cannot decide is refused. */
RECKON_API reckon_status reckon_clear(reckon_handle senses_or_batch);
RECKON_API reckon_status reckon_senses_add_target(reckon_senses senses, reckon_name group, uint64_t target);
/* A target's input is set for the target that was last added to its group. A lazy input that is set is not asked. */
RECKON_API reckon_status reckon_senses_set(reckon_senses senses, reckon_name input, double value);
RECKON_API reckon_status reckon_senses_set_id(reckon_senses senses, reckon_name input, uint64_t id, int32_t has_id);
RECKON_API reckon_status reckon_senses_add_claim(reckon_senses senses, const reckon_claim* claim);
RECKON_API reckon_status reckon_think(reckon_senses senses, reckon_brain brain, int64_t now, reckon_events* events);

/* ---- Many bots in one call ---- */

/* An input has a cell for each brain, and a target's input one for each target of its group. An input without a column
 * has its default or trait, or is asked if it is lazy. So has a cell that holds RECKON_UNSET_BITS. */
typedef struct reckon_column {
    reckon_name input;
    uint32_t count;
    uint32_t holds_ids;    /* 1 for a RECKON_ID, and otherwise 0. */
    const void* cells;     /* Floats, or with `holds_ids` uint64_t. */
    const uint8_t* has_id; /* With `holds_ids`: `count` flags, 0 where it is none. Null if every cell is an id. */
} reckon_column;

/* One group's targets, one bot's after another's. Those of row i are from offsets[i] up to offsets[i + 1]. */
typedef struct reckon_targets {
    reckon_name group;
    uint32_t offset_count; /* One more than the brains. */
    uint32_t id_count;
    const uint32_t* offsets;
    const uint64_t* ids;
} reckon_targets;

/* The arrays are read in place, and only during the call. They may move between the calls of one think. */
typedef struct reckon_rows {
    uint32_t size;
    uint32_t brain_count;
    uint32_t column_count;
    uint32_t group_count;
    uint32_t claim_offset_count; /* 0, or one more than the brains. */
    uint32_t claim_count;
    const reckon_brain* brains; /* A row that holds 0 is skipped. */
    const reckon_column* columns;
    const reckon_targets* groups;
    const uint32_t* claim_offsets;
    const reckon_claim* claims;
} reckon_rows;

RECKON_API reckon_status reckon_batch_create(reckon_definition definition, reckon_batch* batch);
/* It has exactly the results of single thinks, and once warm takes no lock and allocates nothing. An error is a mistake
 * in the call as a whole, and no brain has then changed in it. A bot that is refused is only listed. */
RECKON_API reckon_status reckon_think_many(reckon_batch batch, const reckon_rows* rows, int64_t now,
                                           reckon_events* events);
/* A line for a log about the refusal at this position in the latest events. */
RECKON_API reckon_status reckon_refusal_text(reckon_batch batch, uint32_t position, char* text, uint32_t capacity,
                                             uint32_t* length);

/* ---- Positions. Each is two floats, x and then y. ---- */

/* The targets of a group that has `positions`: for each brain, the points around its `centers_each` centers, and those
 * that it is acting on. `centers` has 2 * brain_count * centers_each floats, and `offsets` room for brain_count + 1. */
RECKON_API reckon_status reckon_points(reckon_handle senses_or_batch, reckon_name group, const reckon_brain* brains,
                                       uint32_t brain_count, const float* centers, uint32_t centers_each,
                                       uint32_t* offsets, uint64_t* ids, uint32_t capacity, uint32_t* count);
/* Between points and their ids. `positions` has 2 * count floats. */
RECKON_API reckon_status reckon_positions_of(const uint64_t* ids, uint32_t count, float* positions);
RECKON_API uint64_t reckon_position_id(float x, float y);

/* ---- Squads. Members may think on many threads at once. Call these between ticks. ---- */

RECKON_API reckon_status reckon_squad_create(reckon_definition definition, reckon_squad* squad);
/* A member's thinks get the squad's orders and request its claims. A squad of 0 is none. */
RECKON_API reckon_status reckon_brain_set_squad(reckon_brain brain, reckon_squad squad);

/* Sets an input for every member, for a duration that counts from the next settle. INT64_MAX lasts until cancelled.
 * `target` is read only for a target's input. */
RECKON_API reckon_status reckon_squad_order(reckon_squad squad, reckon_name input, uint64_t target, double value,
                                            int64_t duration);
RECKON_API reckon_status reckon_squad_order_id(reckon_squad squad, reckon_name input, uint64_t target, uint64_t id,
                                               int32_t has_id, int64_t duration);
/* Ends the input's order on one target, or without `has_target` all its orders. */
RECKON_API reckon_status reckon_squad_cancel(reckon_squad squad, reckon_name input, uint64_t target,
                                             int32_t has_target);

typedef struct reckon_lease {
    reckon_name behavior;
    uint64_t target;
    uint64_t bot;
    float score;
    uint8_t has_target;
    uint8_t is_new; /* The latest settle gave it: let the bot think soon. */
    uint8_t reserved[2];
} reckon_lease;

/* Grants claims and ends expired orders. Call it once a tick, after the thinks. `new_leases` may be null. */
RECKON_API reckon_status reckon_squad_settle(reckon_squad squad, int64_t now, uint32_t* new_leases);
RECKON_API reckon_status reckon_squad_leases(reckon_squad squad, reckon_lease* leases, uint32_t capacity,
                                             uint32_t* count);

/* ---- Recording and the link. Both see every think of the definition's brains. ---- */

/* The bytes go to FILE.partial until the stop, which reports any write error. */
RECKON_API reckon_status reckon_record_start(reckon_definition definition, const char* file);
RECKON_API reckon_status reckon_record_stop(reckon_definition definition);
/* A recording starts by watching every bot, so each asks all its lazy inputs. With 0, they ask only what they need. */
RECKON_API reckon_status reckon_record_watch(reckon_definition definition, int32_t watching);

/* What the tools show of a bot or a target. It is kept for later recordings and clients until you forget the id, or
 * destroy the bot's brain. `team` colors it on the map. A null or empty text keeps the earlier one. */
RECKON_API reckon_status reckon_label(reckon_definition definition, int64_t now, uint64_t id, const char* name,
                                      const char* team);
/* `positions` has 2 * count floats. */
RECKON_API reckon_status reckon_locate(reckon_definition definition, int64_t now, const uint64_t* ids,
                                       const float* positions, uint32_t count);
RECKON_API reckon_status reckon_forget(reckon_definition definition, int64_t now, uint64_t id);

/* An event of the game, such as "death". Without `has_bot` it concerns the whole match. `text` may be null. */
RECKON_API reckon_status reckon_mark(reckon_definition definition, int64_t now, const char* name, uint64_t bot,
                                     int32_t has_bot, const char* text);

typedef struct reckon_link_options {
    uint32_t size;
    uint32_t port;        /* 0 takes a free one. */
    uint32_t allow_edits; /* Whether clients may push a definition. */
    uint32_t max_clients; /* 0 is 4. */
    const char* address;  /* Numeric. Null is 127.0.0.1. */
    const char* token;    /* Null is this user's own, which the tools find by themselves. */
} reckon_link_options;

/* Listens for the inspector and `reckon attach`, which then list every brain of the definition under its label.
 * `options` may be null for the defaults. `port`, which may be null, is set to the one taken. */
RECKON_API reckon_status reckon_link_open(reckon_definition definition, const reckon_link_options* options,
                                          uint32_t* port);
/* Answers clients, and applies a push as a reload. Call it between ticks, even in a pause. Without a link it does
 * nothing. */
RECKON_API reckon_status reckon_link_update(reckon_definition definition, int64_t now);
RECKON_API reckon_status reckon_link_close(reckon_definition definition);

#ifdef __cplusplus
}
#endif

#endif
