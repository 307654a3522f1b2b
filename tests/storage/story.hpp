#pragma once

#include <reckon/recorder.hpp>
#include <reckon/recording.hpp>
#include <reckon/snapshot.hpp>

#include "tests/support/random_world.hpp"

#include <filesystem>
#include <string>
#include <vector>

namespace reckon::test {

/// An id that a signed 64-bit number cannot hold.
inline constexpr TargetId ogre = 0xF130'0000'0000'002A;

/// A short fight of bot 7 that leaves something in every part of a state. tests/data/formats holds it in each format.
struct Story {
    Story();

    std::vector<Snapshot> thinks;
    std::string recording;
};

/// Keeps all that it sees or is told.
class Collector final : public Observer, public RecordingListener {
public:
    void on_think(const Brain& before, Time now, const Senses& senses, const Thought& thought) override;
    void on_think(const RecordedThink& think) override { thinks.push_back(think.snapshot()); }
    void on_definition(const DefinitionPtr& definition) override { definitions.push_back(definition); }
    void on_gap(const Gap& gap) override { gaps.push_back(gap); }

    Observer* next = nullptr; ///< Also sees each live think.
    std::vector<Snapshot> thinks;
    std::vector<DefinitionPtr> definitions;
    std::vector<Gap> gaps;
};

/// Meddles with the brain and lets it think in the world as it is, asking for lazy inputs.
Thought think_in(const RandomWorld& world, Brain& brain, Workspace& workspace, Duration clock_offset = {});

/// Time, state, senses and thought by name and to the bit, written without the code under test.
std::string describe(const Snapshot& snapshot);
std::vector<std::string> describe(const std::vector<Snapshot>& snapshots);

/// A whole recording of what the encoder holds.
std::string finished(RecordingEncoder& encoder);
Result<RecordingEnd> decode(std::string_view bytes, RecordingListener& listener);

std::filesystem::path sample_path(std::string_view name);
std::string bytes_of(const std::filesystem::path& file);

/// Every error of a result as text; empty if it has none.
template <class T> std::string errors_of(const Result<T>& result) {
    return to_string(result.errors());
}

inline bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

/// A new folder that is removed with all in it.
class Folder {
public:
    Folder();
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    ~Folder();

    std::filesystem::path operator/(std::string_view name) const { return path_ / name; }
    /// The names in it, sorted.
    [[nodiscard]] std::vector<std::string> names() const;

private:
    std::filesystem::path path_;
};

} // namespace reckon::test
