#include "tests/c/host.hpp"
#include "tests/serialization/scratch_folder.hpp"

#include <array>
#include <atomic>
#include <deque>
#include <thread>

namespace reckon::c_test {
namespace {

/// Returns the first status that is not RECKON_OK.
reckon_status think_to_the_end(reckon_batch batch, const Platoon& platoon, std::int64_t now, reckon_events& events) {
    const reckon_rows rows = platoon.rows();
    reckon_status status = RECKON_OK;
    do {
        std::for_each_n(events.questions, events.question_count, [](reckon_question& one) { one.answer = 1; });
        status = reckon_think_many(batch, &rows, now, &events);
    } while (events.question_count != 0);
    return status;
}

TEST(CThreads, BatchesThinkAtOnceWhileAnotherThreadReloadsRecordsAndDestroys) {
    const test::DefinitionFolder folder;
    Host host;
    const reckon_squad squad = host.add_squad();
    std::deque<Platoon> platoons;
    for (const std::uint64_t first_bot : {10U, 20U, 30U}) {
        ASSERT_EQ(reckon_brain_set_squad(platoons.emplace_back(host, first_bot).brains[1], squad), RECKON_OK);
    }
    std::vector<reckon_brain> garbage;
    for (std::uint64_t bot = 100; bot < 105; ++bot) {
        ASSERT_EQ(reckon_brain_set_squad(garbage.emplace_back(host.add_brain(bot)), squad), RECKON_OK);
    }
    std::vector<std::thread> threads;
    threads.reserve(platoons.size());
    for (const Platoon& platoon : platoons) {
        threads.emplace_back([&host, &platoon] {
            reckon_batch batch = 0;
            auto events = with_size<reckon_events>();
            EXPECT_EQ(reckon_batch_create(host.definition, &batch), RECKON_OK);
            for (std::int64_t now = 0; now < 100; ++now) {
                EXPECT_EQ(think_to_the_end(batch, platoon, now, events), RECKON_OK);
                EXPECT_EQ(host.text(events.active, events.active_count), "patrol, attack on 8, flee");
                EXPECT_EQ(reckon_label(host.definition, now, 8, "Wolf", nullptr), RECKON_OK);
            }
            EXPECT_EQ(reckon_destroy(batch), RECKON_OK);
        });
    }
    for (const reckon_brain brain : garbage) {
        EXPECT_EQ(reckon_record_start(host.definition, (folder.path / std::to_string(brain)).string().c_str()),
                  RECKON_OK);
        EXPECT_EQ(host.load(soldier), RECKON_OK);
        EXPECT_EQ(reckon_destroy(brain), RECKON_OK);
        EXPECT_EQ(reckon_record_stop(host.definition), RECKON_OK);
    }
    std::ranges::for_each(threads, &std::thread::join);
}

TEST(CThreads, WhatAThinkUsesMayBeDestroyedDuringIt) {
    for (std::size_t first = 0; first < 4; ++first) {
        Host host;
        const Platoon platoon{host};
        std::array doomed{platoon.brains[0], host.add_squad(), host.definition, host.batch};
        ASSERT_EQ(reckon_brain_set_squad(platoon.brains[0], doomed[1]), RECKON_OK);
        std::rotate(doomed.begin(), doomed.begin() + static_cast<std::ptrdiff_t>(first), doomed.end());
        std::atomic<std::int64_t> now = 0;
        std::thread finalizer{[&] {
            while (now < 3) {
                std::this_thread::yield();
            }
            std::ranges::for_each(doomed, reckon_destroy);
        }};
        // It reads no events, as those go with the batch.
        const reckon_rows rows = platoon.rows();
        reckon_status status = RECKON_OK;
        for (; status == RECKON_OK; ++now) {
            status = reckon_think_many(host.batch, &rows, 0, &host.events);
        }
        now = 3;
        finalizer.join();
        EXPECT_EQ(status, RECKON_BAD_HANDLE);
    }
}

TEST(CThreads, OfTwoThreadsThatDestroyOneHandleOneSucceeds) {
    Host host;
    std::vector<reckon_brain> brains(500);
    std::ranges::generate(brains, [&] { return host.add_brain(5); });
    std::atomic<std::ptrdiff_t> destroyed = 0;
    const auto destroy_all = [&] {
        destroyed += std::count_if(brains.begin(), brains.end(),
                                   [](reckon_brain one) { return reckon_destroy(one) == RECKON_OK; });
    };
    std::thread other{destroy_all};
    destroy_all();
    other.join();
    EXPECT_EQ(destroyed, 500);
}

} // namespace
} // namespace reckon::c_test
