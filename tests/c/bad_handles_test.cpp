#include <reckon/definition_file.hpp>

#include "tests/c/host.hpp"
#include "tests/support/heap_counter.hpp"

#include <array>
#include <map>
#include <set>
#include <sstream>

namespace reckon::c_test {
namespace {

enum class Takes : std::uint8_t { definition, brain, senses, batch, squad, senses_or_batch };

/// Calls a function with a handle, and with 0 or null for all else.
struct BlankCall {
    template <class... Rest>
    BlankCall(Takes its_handle, reckon_status (*function)(reckon_handle, Rest...))
        : takes(its_handle), call([function](reckon_handle handle) { return function(handle, Rest{}...); }) {}

    Takes takes;
    std::function<reckon_status(reckon_handle)> call;
};

std::map<std::string, BlankCall> blank_calls() {
#define CALL(takes, function)                                                                                          \
    { #function, BlankCall(Takes::takes, function) }
    return {
        CALL(definition, reckon_load_file),
        CALL(definition, reckon_load_text),
        CALL(definition, reckon_definition_bind),
        CALL(definition, reckon_revision),
        CALL(definition, reckon_find),
        CALL(definition, reckon_list),
        CALL(definition, reckon_name_text),
        CALL(definition, reckon_get_input),
        CALL(definition, reckon_find_value),
        CALL(definition, reckon_value_text),
        CALL(definition, reckon_get_param),
        CALL(definition, reckon_param_text),
        CALL(definition, reckon_brain_create),
        CALL(brain, reckon_brain_finish),
        CALL(brain, reckon_brain_stop_all),
        CALL(brain, reckon_brain_reset),
        CALL(brain, reckon_brain_despawn),
        CALL(brain, reckon_brain_running),
        CALL(brain, reckon_brain_get),
        CALL(brain, reckon_brain_set_kind),
        CALL(brain, reckon_brain_trait),
        CALL(brain, reckon_brain_set_enabled),
        CALL(brain, reckon_brain_is_enabled),
        CALL(brain, reckon_brain_set_weight_scale),
        CALL(brain, reckon_brain_set_priority),
        CALL(brain, reckon_brain_set_exclusion),
        CALL(brain, reckon_brain_set_exclusive),
        CALL(brain, reckon_brain_set_max_active),
        CALL(brain, reckon_brain_clear_changes),
        CALL(brain, reckon_brain_save),
        CALL(brain, reckon_brain_load),
        CALL(brain, reckon_brain_watch),
        CALL(brain, reckon_brain_explain),
        CALL(brain, reckon_brain_save_snapshot),
        CALL(definition, reckon_senses_create),
        CALL(senses_or_batch, reckon_clear),
        CALL(senses, reckon_senses_add_target),
        CALL(senses, reckon_senses_set),
        CALL(senses, reckon_senses_set_id),
        CALL(senses, reckon_senses_add_claim),
        CALL(senses, reckon_think),
        CALL(definition, reckon_batch_create),
        CALL(batch, reckon_think_many),
        CALL(senses_or_batch, reckon_refusal_text),
        CALL(senses_or_batch, reckon_points),
        CALL(definition, reckon_squad_create),
        CALL(brain, reckon_brain_set_squad),
        CALL(squad, reckon_squad_order),
        CALL(squad, reckon_squad_order_id),
        CALL(squad, reckon_squad_cancel),
        CALL(squad, reckon_squad_settle),
        CALL(squad, reckon_squad_leases),
        CALL(definition, reckon_record_start),
        CALL(definition, reckon_record_stop),
        CALL(definition, reckon_record_watch),
        CALL(definition, reckon_label),
        CALL(definition, reckon_locate),
        CALL(definition, reckon_forget),
        CALL(definition, reckon_mark),
        CALL(definition, reckon_link_open),
        CALL(definition, reckon_link_update),
        CALL(definition, reckon_link_close),
    };
#undef CALL
}

std::map<Takes, reckon_handle> handles_of(Host& host) {
    return {{Takes::definition, host.definition},
            {Takes::brain, host.brain},
            {Takes::senses, host.senses},
            {Takes::batch, host.batch},
            {Takes::squad, host.add_squad()}};
}

bool fits(Takes type, Takes takes) {
    return type == takes || (takes == Takes::senses_or_batch && (type == Takes::senses || type == Takes::batch));
}

TEST(CHandles, TheListHasEveryFunctionOfTheHeaderThatTakesOne) {
    std::set<std::string> listed{"reckon_abi_version",  "reckon_version",    "reckon_status_text",
                                 "reckon_message",      "reckon_destroy",    "reckon_definition_create",
                                 "reckon_positions_of", "reckon_position_id"};
    for (const auto& [name, call] : blank_calls()) {
        listed.insert(name);
    }
    std::set<std::string> declared;
    std::istringstream header{read_definition_bytes(RECKON_SOURCE_DIR "/bindings/c/include/reckon.h").value()};
    for (std::string line; std::getline(header, line);) {
        if (line.starts_with("RECKON_API")) {
            line.resize(line.find('('));
            declared.insert(line.substr(line.rfind(' ') + 1));
        }
    }
    EXPECT_EQ(listed, declared);
}

TEST(CHandles, EveryFunctionRefusesNullStaleAndMadeUpHandles) {
    std::map<reckon_handle, std::string> bad{
        {0, "is null"}, {1, "not one that Reckon gave out"}, {UINT64_MAX, "not one"}};
    {
        Host gone;
        bad[gone.input("health")] = "the handle is";
        for (const auto& [type, handle] : handles_of(gone)) {
            bad[handle] = "that was destroyed";
        }
    }
    Host host; // It takes the slots that those had.
    for (const auto& [type, handle] : handles_of(host)) {
        EXPECT_LT(handle, std::uint64_t{1} << 53U);
        bad[handle | 1ULL << 59U] = "not one";
        bad[handle ^ 1ULL << 50U] = "not one";
    }
    const std::map<std::string, BlankCall> calls = blank_calls();
    for (const auto& [handle, cause] : bad) {
        for (const auto& [name, function] : calls) {
            EXPECT_TRUE(failed(function.call(handle), RECKON_BAD_HANDLE, handle, cause)) << name << ' ' << handle;
        }
        EXPECT_EQ(reckon_destroy(handle), RECKON_BAD_HANDLE);
    }
}

TEST(CHandles, EveryFunctionRefusesAnotherTypeAndSurvivesNullArguments) {
    Host host;
    for (const auto& [name, function] : blank_calls()) {
        for (const auto& [type, handle] : handles_of(host)) {
            // Without options it would use this user's token file.
            if (name == "reckon_link_open" && type == Takes::definition) {
                continue;
            }
            const reckon_status status = function.call(handle);
            if (fits(type, function.takes)) {
                EXPECT_NE(status, RECKON_BAD_HANDLE) << name;
                EXPECT_TRUE(status == RECKON_OK || !message_of(handle).empty()) << name;
            } else {
                EXPECT_TRUE(failed(status, RECKON_BAD_HANDLE, handle, "but the call needs")) << name;
            }
        }
    }
}

TEST(CHandles, ABadSecondHandleLeavesItsMessageOnTheFirst) {
    Host host;
    Host other;
    Platoon platoon{host};
    const reckon_name spots = host.group("spots");
    const reckon_brain stale = host.add_brain(9);
    const reckon_squad stale_squad = host.add_squad();
    reckon_destroy(stale);
    reckon_destroy(stale_squad);
    const std::map<reckon_brain, std::string> bad{{stale, "a brain that was destroyed"},
                                                  {other.brain, "of another definition"},
                                                  {host.senses, "is of senses, but the call needs a brain"},
                                                  {77, "not one"}};
    for (const auto& [brain, cause] : bad) {
        EXPECT_TRUE(failed(reckon_think(host.senses, brain, 0, &host.events), RECKON_BAD_HANDLE, host.senses, cause));
        platoon.brains[2] = brain;
        const reckon_rows rows = platoon.rows();
        EXPECT_TRUE(
            failed(reckon_think_many(host.batch, &rows, 0, &host.events), RECKON_BAD_HANDLE, host.batch, cause));
        std::array<std::uint32_t, 2> offsets{};
        std::uint32_t count = 0;
        EXPECT_TRUE(failed(reckon_points(host.senses, spots, &brain, 1, nullptr, 0, offsets.data(), nullptr, 0, &count),
                           RECKON_BAD_HANDLE, host.senses, cause));
    }
    EXPECT_TRUE(failed(reckon_think(host.senses, 0, 0, &host.events), RECKON_BAD_HANDLE, host.senses, "is null"));
    for (const reckon_squad squad : {stale_squad, other.add_squad(), host.batch}) {
        EXPECT_TRUE(failed(reckon_brain_set_squad(host.brain, squad), RECKON_BAD_HANDLE, host.brain,
                           "the handle of the squad"));
    }
}

TEST(CHandles, DestroyingInAnyOrderFreesEverything) {
    const auto use_and_destroy = [](const std::array<std::size_t, 4>& order) {
        Host host{"format = 2\n[[behavior]]\nname = \"idle\"\n"};
        const std::array handles{host.definition, host.brain, host.senses, host.add_squad()};
        EXPECT_EQ(reckon_brain_set_squad(host.brain, handles[3]), RECKON_OK);
        EXPECT_EQ(host.think(0), "idle");
        bool can_think = true;
        for (const std::size_t next : order) {
            EXPECT_EQ(reckon_destroy(handles.at(next)), RECKON_OK);
            can_think = can_think && next != 1 && next != 2;
            EXPECT_EQ(reckon_think(host.senses, host.brain, 0, &host.events),
                      can_think ? RECKON_OK : RECKON_BAD_HANDLE);
        }
    };
    std::array<std::size_t, 4> order{0, 1, 2, 3};
    use_and_destroy(order);
    const std::size_t before = test::heap_bytes();
    while (std::next_permutation(order.begin(), order.end())) {
        use_and_destroy(order);
    }
    EXPECT_EQ(test::heap_bytes(), before);
}

} // namespace
} // namespace reckon::c_test
