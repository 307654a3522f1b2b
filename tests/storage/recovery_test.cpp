// Reading on past damage.

#include <reckon/definition_file.hpp>
#include <reckon/files.hpp>
#include <reckon/internal/bytes.hpp>

#include "serialization/src/stored/packing.hpp"
#include "serialization/src/stored/record_writing.hpp"
#include "tests/storage/story.hpp"
#include "tests/support/cases.hpp"

#include <gtest/gtest.h>

#include <map>

namespace reckon::test {
namespace {

using namespace std::chrono_literals;

DefinitionPtr patrol_definition(bool is_swapped, const DefinitionPtr& previous = nullptr) {
    const std::string walk = "[[behavior]]\nname = 'walk'\nconsiderations = [{ input = 'tired', equals = 0 }]\n";
    const std::string rest = "[[behavior]]\nname = 'rest'\nconsiderations = [{ input = 'tired', equals = 1 }]\n";
    const std::string start = "format = 1\n[inputs]\ntired = {}\n";
    return parse_definition(start + (is_swapped ? rest + walk : walk + rest), "patrol", previous).value();
}

/// Three bots think twice a second for two minutes. Bot 0 never changes its state.
struct Patrol {
    /// With `swaps`, a keyframe and another definition take number 0 every 20 seconds. A think decodes under either.
    explicit Patrol(bool swaps = false) {
        DefinitionPtr definition = patrol_definition(false);
        std::vector<Brain> brains{{definition, 0}, {definition, 1}, {definition, 2}};
        RecordingEncoder encoder;
        Collector live;
        live.next = &encoder;
        Workspace workspace;
        workspace.set_observer(&live);
        for (std::uint64_t step = 1; step <= 240; ++step) {
            if (swaps && step % 40 == 0) {
                definition = patrol_definition(step % 80 != 0, definition);
                encoder.keyframe();
            }
            Senses senses{definition};
            for (Brain& brain : brains) {
                static_cast<void>(brain.rebind(definition));
                senses.set(definition->input("tired").value(), step * brain.bot() / 7 % 2);
                static_cast<void>(brain.think(500ms * step, senses, workspace));
            }
        }
        bytes = finished(encoder);
        for (const Snapshot& think : live.thinks) {
            truth[{think.thought.time, think.before.bot()}] = describe(think);
        }
    }

    std::string bytes;
    std::map<std::pair<Time, BotId>, std::string> truth;
};

/// Unpacked, and without the copies of definitions and the records that identify them, which release 1 did not write.
std::string without_redundancy(std::string_view bytes) {
    detail::ByteReader in{bytes};
    std::string plain{in.take(8)};
    for (; !in.rest().empty(); in.take(8)) {
        const std::string_view tag = in.take(4);
        const std::string_view payload = in.take(detail::load_little<std::uint32_t>(in.take(4).data()));
        if (tag == "RECS" || tag == "PACK") {
            detail::ChunkUnpacker unpacker;
            detail::ByteWriter records;
            for (detail::ByteReader each{tag == "RECS" ? payload : unpacker.unpack(payload)}; !each.rest().empty();) {
                const std::uint64_t kind = each.number();
                if (const std::string_view body = each.text();
                    static_cast<detail::RecordKind>(kind) != detail::RecordKind::definition) {
                    records.number(kind);
                    records.text(body);
                }
            }
            detail::append_chunk(plain, "RECS", records.bytes());
        } else if (tag != "COPY") {
            detail::append_chunk(plain, tag, payload);
        }
    }
    return plain;
}

bool covers(const DamagedPart& part, Time time) {
    return !part.is_harmless && time >= part.from && (!part.to || time <= *part.to);
}

/// Expects every think that is read to be true, and every other to be reported. Returns how much time those span.
Duration time_lost(const Patrol& patrol, const std::string& damaged, std::size_t piece = SIZE_MAX) {
    Collector read;
    RecordingDecoder decoder;
    for (std::size_t done = 0; done < damaged.size(); done += std::min(piece, damaged.size())) {
        static_cast<void>(decoder.feed(std::string_view{damaged}.substr(done, piece), read));
    }
    const RecordingEnd end = decoder.finish(read).value();
    EXPECT_TRUE(end.damage);
    auto missing = patrol.truth;
    for (const Snapshot& think : read.thinks) {
        const std::pair key{think.thought.time, think.before.bot()};
        EXPECT_EQ(describe(think), patrol.truth.at(key));
        missing.erase(key);
    }
    for (const auto& entry : missing) {
        const Time time = entry.first.first;
        EXPECT_TRUE(std::ranges::any_of(end.damaged_parts, [&](const auto& part) { return covers(part, time); }));
    }
    return missing.empty() ? 0s : missing.rbegin()->first.first - missing.begin()->first.first + 500ms;
}

std::string flipped(std::string bytes, std::size_t offset, std::size_t bit) {
    bytes[offset] = static_cast<char>(bytes[offset] ^ 1 << bit);
    return bytes;
}

std::string wiped(std::string bytes, std::size_t offset, std::size_t size) {
    size = std::min(size, bytes.size() - offset);
    return bytes.replace(offset, size, size, '\xAA');
}

TEST(Recovery, AFlippedBitAnywhereCostsSeconds) {
    const Patrol patrol;
    Random random{1};
    for (std::size_t round = 0; round < cases(40U) && !HasFailure(); ++round) {
        const std::size_t offset = 8 + random.below(patrol.bytes.size() - 8);
        SCOPED_TRACE(offset);
        EXPECT_LE(time_lost(patrol, flipped(patrol.bytes, offset, random.below(8)), 1 + random.below(3000)), 11s);
    }
}

TEST(Recovery, AWipedOrMissingStretchCostsSecondsAndNeverMixesUpDefinitions) {
    const Patrol patrol{true};
    const std::string plain = without_redundancy(patrol.bytes);
    // Each keyframe goes with its definition, which leaves number 0 meaning another.
    for (std::size_t offset = 0; (offset = patrol.bytes.find("KEYF", offset + 1)) != std::string::npos;) {
        SCOPED_TRACE(offset);
        EXPECT_LE(time_lost(patrol, wiped(patrol.bytes, offset, 100)), 12s);
        EXPECT_LE(time_lost(patrol, std::string{patrol.bytes}.erase(offset + 3, 100)), 12s);
    }
    for (std::size_t offset = 0; (offset = plain.find("KEYF", offset + 1)) != std::string::npos;) {
        EXPECT_LE(time_lost(patrol, wiped(plain, offset, 100)), 21s);
    }
    Random random{2};
    for (std::size_t round = 0; round < cases(20U) && !HasFailure(); ++round) {
        const std::size_t offset = 8 + random.below(patrol.bytes.size() - 8);
        SCOPED_TRACE(offset);
        EXPECT_LE(time_lost(patrol, wiped(patrol.bytes, offset, 512)), 27s);
    }
}

TEST(Recovery, ADefinitionThatIsDestroyedComesBackFromItsCopy) {
    const Patrol patrol;
    EXPECT_LE(time_lost(patrol, wiped(patrol.bytes, patrol.bytes.find("walk"), 20)), 11s);
}

TEST(Recovery, AHeadOrOneBitOfADefinitionIsRepairedEvenWithoutCopies) {
    const Patrol patrol;
    const std::string plain = without_redundancy(patrol.bytes);
    const std::size_t records = plain.find("RECS", plain.size() / 2);
    for (const std::size_t offset : {plain.find("KEYF"), plain.find("DEFN") + 4, plain.find("walk"), records + 1,
                                     records + 4, records + 6, records + 7, plain.size() - 12, plain.size() - 1}) {
        SCOPED_TRACE(offset);
        EXPECT_EQ(time_lost(patrol, flipped(plain, offset, 2)), 0s);
    }
    EXPECT_LE(time_lost(patrol, flipped(plain, records + 20, 2)), 11s);
}

TEST(Recovery, SeekingGivesTheSameThinksAndAGapForEachBot) {
    const Folder folder;
    const Patrol patrol;
    const std::size_t chunk = patrol.bytes.find("PACK", patrol.bytes.size() / 2);
    replace_file(folder / "a", flipped(patrol.bytes, chunk + 30, 0)).value();
    Collector read;
    const RecordingEnd end = read_recording(folder / "a", read).value();
    const Recording recording = Recording::open(folder / "a").value();
    EXPECT_EQ(recording.thinks(), end.thinks);
    EXPECT_EQ(recording.damage(), end.damage);
    EXPECT_EQ(recording.last_time(), 120s);
    ASSERT_EQ(recording.damaged_parts().size(), 1U);
    EXPECT_EQ(recording.damaged_parts()[0].offset, chunk);
    EXPECT_PRED2(contains, end.damage.value().message,
                 "damaged after byte " + std::to_string(chunk) +
                     " (a chunk's checksum does not match): thinks between");
    EXPECT_EQ(read.gaps.size(), 3U);
    for (const BotId bot : recording.bots()) {
        const std::span<const Time> times = recording.times(bot);
        for (std::size_t position = 0; position < times.size(); ++position) {
            ASSERT_EQ(describe(recording.snapshot(bot, position).value()), patrol.truth.at({times[position], bot}));
        }
        const std::size_t resumed = recording.incidents(bot).at(0).position;
        EXPECT_GT(times[resumed] - times[resumed - 1], 5s);
    }
    recording.save(folder / "b").value();
    EXPECT_TRUE(std::ranges::equal(Recording::open(folder / "b").value().damaged_parts(), end.damaged_parts));
}

TEST(Recovery, FeedingFailsAtDamageAndThenGoesOn) {
    const Patrol patrol;
    const std::size_t half = patrol.bytes.size() / 2;
    const std::string damaged = flipped(patrol.bytes, patrol.bytes.find("PACK", half / 2) + 30, 0);
    Recording live;
    EXPECT_PRED2(contains, errors_of(live.append(damaged.substr(0, half))), "is damaged");
    EXPECT_EQ(errors_of(live.append(damaged.substr(half))), "");
    EXPECT_EQ(live.last_time(), 120s);
    EXPECT_TRUE(live.damage());
}

// Hashing the megabyte that each of them claims would be 100 GB.
TEST(Recovery, AHundredThousandFalseHeadsAreSearchedInLinearTime) {
    const Patrol patrol;
    std::string heads;
    for (int head = 0; head < 100'000; ++head) {
        heads.append("RECS\0\0\x10\0", 8);
    }
    const std::string junk = heads + std::string(std::size_t{1} << 20U, ' ');
    EXPECT_EQ(time_lost(patrol, std::string{patrol.bytes}.insert(8, junk)), 0s);
}

TEST(Recovery, ThousandsOfDamagedPartsAreListedAsAThousand) {
    std::string bytes = RecordingEncoder::header();
    for (int part = 0; part < 3000; ++part) {
        bytes += "junk";
        detail::append_chunk(bytes, "KEYF", {});
    }
    Collector read;
    const RecordingEnd end = decode(bytes + RecordingEncoder::footer(), read).value();
    ASSERT_EQ(end.damaged_parts.size(), 1000U);
    EXPECT_EQ(end.damaged_parts.back().offset + end.damaged_parts.back().size, bytes.size() - 16);
    EXPECT_PRED2(contains, end.damage.value().message, "1000 places or more");
}

} // namespace
} // namespace reckon::test
