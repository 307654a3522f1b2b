#include <reckon/internal/bytes.hpp>
#include <reckon/state_blob.hpp>

#include "serialization/src/stored/envelope.hpp"
#include "tests/storage/story.hpp"
#include "tests/support/cases.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>

namespace reckon::test {
namespace {

/// Calls `check` with each byte from `first` to before `last` changed, in several ways. A sanitized run takes
/// the ways in turn, and still changes every byte.
template <class Check> void change_each(std::string bytes, std::size_t first, std::size_t last, const Check& check) {
    constexpr std::array flips{0x01, 0x04, 0x7F, 0x80, 0xFF};
    for (std::size_t offset = first; offset < last && !testing::Test::HasFailure(); ++offset) {
        SCOPED_TRACE("byte " + std::to_string(offset));
        const char original = bytes[offset];
        for (std::size_t way = 0; way < cases(flips.size()); ++way) {
            bytes[offset] = static_cast<char>(original ^ flips[(offset + way) % flips.size()]);
            check(bytes);
        }
        bytes[offset] = original;
    }
}

template <class Check> void cut_and_change(const std::string& bytes, const Check& check) {
    ASSERT_FALSE(bytes.empty());
    for (std::size_t size = 0; size < bytes.size(); ++size) {
        check(bytes.substr(0, size));
    }
    change_each(bytes, 0, bytes.size(), check);
}

/// With its last 8 bytes made the checksum of the others.
std::string resealed(std::string bytes) {
    bytes.resize(bytes.size() - detail::checksum_size);
    detail::append_little(bytes, detail::checksum(bytes));
    return bytes;
}

std::string chunk(std::string bytes, std::string_view payload) {
    detail::append_little(bytes, static_cast<std::uint32_t>(payload.size()));
    return resealed(bytes.append(payload).append(detail::checksum_size, '\0'));
}

/// Whatever loads must be safe to think about, and to save again.
void use(const Snapshot& snapshot) {
    Workspace workspace;
    EXPECT_EQ(snapshot.before.explain(snapshot.now, snapshot.senses, workspace).definition,
              snapshot.senses.definition());
    Brain copy = snapshot.before;
    EXPECT_EQ(errors_of(load_state(copy, save_state(copy))), "");
}

TEST(Damage, ACutOrChangedStateIsRefusedAndLeavesTheBrainAlone) {
    Brain brain = Story{}.thinks[1].before;
    const BrainState before = brain.state();
    cut_and_change(bytes_of(sample_path("v1.state")), [&](const std::string& bytes) {
        EXPECT_PRED2(contains, errors_of(load_state(brain, bytes)), "brain state");
        EXPECT_TRUE(brain.state() == before);
    });
}

TEST(Damage, AStateChangedUnderAGoodChecksumIsRefusedOrSound) {
    const Snapshot think = Story{}.thinks[1];
    const std::string sample = bytes_of(sample_path("v1.state"));
    std::size_t refused = 0;
    cut_and_change(sample.substr(detail::header_size, sample.size() - 16), [&](const std::string& payload) {
        Snapshot changed = think;
        if (load_state(changed.before, detail::seal(FileKind::state, payload))) {
            use(changed);
        } else {
            EXPECT_TRUE(changed.before.state() == think.before.state());
            ++refused;
        }
    });
    EXPECT_GT(refused, cases(sample.size()));
}

TEST(Damage, ACutOrChangedSnapshotIsRefused) {
    cut_and_change(bytes_of(sample_path("v1.snapbin")), [](const std::string& bytes) {
        const std::string errors = errors_of(parse_snapshot(bytes, "a.bin"));
        EXPECT_TRUE(errors.starts_with("a.bin:") && contains(errors, "snapshot")) << errors;
    });
}

TEST(Damage, ASnapshotChangedUnderAGoodChecksumIsRefusedOrSound) {
    const std::string sample = bytes_of(sample_path("v1.snapbin"));
    std::size_t refused = 0;
    change_each(sample, detail::header_size, sample.size() - detail::checksum_size, [&](const std::string& bytes) {
        if (const Result<Snapshot> loaded = parse_snapshot(resealed(bytes), "a")) {
            use(loaded.value());
        } else {
            EXPECT_PRED2(contains, errors_of(loaded), "a: the snapshot is damaged: ");
            ++refused;
        }
    });
    EXPECT_GT(refused, cases(sample.size()));
}

TEST(Damage, ACutRecordingGivesItsWholeChunksAndSaysSo) {
    const Story story;
    RecordingEncoder encoder;
    std::string whole = RecordingEncoder::header();
    std::vector<std::size_t> ends;
    for (const Snapshot& think : story.thinks) {
        encoder.on_think(think.before, think.now, think.senses, think.thought);
        encoder.take(whole);
        ends.push_back(whole.size());
    }
    whole += RecordingEncoder::footer();
    const std::vector<std::string> expected = describe(story.thinks);
    for (std::size_t intact = 0; intact < whole.size(); ++intact) {
        const std::string bytes = whole.substr(0, intact);
        Collector read;
        const Result<RecordingEnd> end = decode(bytes, read);
        ASSERT_EQ(static_cast<bool>(end), intact >= detail::header_size);
        const std::string message = end ? to_string(end.value().damage.value()) : errors_of(end);
        EXPECT_TRUE(message.starts_with("test.recording: ")) << message;
        const auto count = std::upper_bound(ends.begin(), ends.end(), intact) - ends.begin();
        EXPECT_EQ(describe(read.thinks), std::vector(expected.begin(), expected.begin() + count));
    }
}

TEST(Damage, ARecordingWithAnyByteOfItsRecordsChangedGivesOnlyTrueThinksAndSaysSo) {
    const Story story;
    const std::vector<std::string> expected = describe(story.thinks);
    const std::string sample = bytes_of(sample_path("v1.recording"));
    change_each(sample, sample.rfind("RECS"), sample.size(), [&](const std::string& bytes) {
        Collector read;
        RecordingDecoder decoder;
        static_cast<void>(decoder.feed(bytes, read));
        EXPECT_TRUE(decoder.finish(read).value().damage);
        for (const std::string& think : describe(read.thinks)) {
            EXPECT_NE(std::find(expected.begin(), expected.end(), think), expected.end());
        }
    });
}

void use_all(const std::string& bytes) {
    Recording recording;
    static_cast<void>(recording.append(bytes));
    for (const BotId bot : recording.bots()) {
        for (std::size_t position = 0; position < recording.times(bot).size(); ++position) {
            if (const Result<Snapshot> think = recording.snapshot(bot, position)) {
                use(think.value());
            } else {
                EXPECT_PRED2(contains, errors_of(think), "the recording is damaged: ");
            }
        }
    }
}

TEST(Damage, RecordsChangedUnderAGoodChecksumAreRefusedOrSound) {
    const std::string sample = bytes_of(sample_path("v1.recording"));
    const std::size_t start = sample.rfind("RECS");
    const std::string payload = sample.substr(start + 8, detail::load_little<std::uint32_t>(&sample.at(start + 4)));
    std::size_t refused = 0;
    cut_and_change(payload, [&](const std::string& changed) {
        const std::string bytes = sample.substr(0, start) + chunk("RECS", changed) + RecordingEncoder::footer();
        Collector read;
        refused += decode(bytes, read).value().damage ? 1U : 0U;
        std::for_each(read.thinks.begin(), read.thinks.end(), use);
        use_all(bytes);
    });
    EXPECT_GT(refused, cases(payload.size()));
}

TEST(Damage, UnknownChunksAndRecordsAreSkipped) {
    const Story story;
    std::string bytes = story.recording;
    bytes.insert(bytes.find("DEFN"), chunk("NEWS", "later") + chunk("RECS", "\x63\x02hi"));
    Collector read;
    EXPECT_FALSE(decode(bytes, read).value().damage);
    EXPECT_EQ(describe(read.thinks), describe(story.thinks));
}

TEST(Damage, BytesAfterTheEndOfARecordingAreReported) {
    Collector read;
    EXPECT_PRED2(contains, decode(Story{}.recording + 'x', read).value().damage.value().message, "after its end");
}

TEST(Damage, ANewerVersionIsRefusedByName) {
    const auto newer = [](std::string_view name) { return bytes_of(sample_path(name)).replace(4, 1, "\3"); };
    Collector read;
    EXPECT_PRED2(contains, errors_of(parse_state(newer("v1.state"))), "brain state is of version 3, newer");
    EXPECT_PRED2(contains, errors_of(parse_snapshot(newer("v1.snapbin"), "a")), "snapshot is of version 3, newer");
    EXPECT_PRED2(contains, errors_of(decode(newer("v1.recording"), read)), "recording is of version 3, newer");
}

} // namespace
} // namespace reckon::test
