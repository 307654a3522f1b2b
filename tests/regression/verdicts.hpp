#pragma once

#include <reckon/diff.hpp>
#include <reckon/recorder.hpp>
#include <reckon/recording.hpp>

#include <algorithm>
#include <set>
#include <string>

namespace reckon::test {

/// Records only from a time on.
class LateRecorder final : public Observer {
public:
    explicit LateRecorder(Time first) : first_(first) {}

    void on_think(const Brain& before, Time now, const Senses& senses, const Thought& thought) override {
        if (now >= first_) {
            encoder_.on_think(before, now, senses, thought);
        }
    }

    Recording finish() {
        std::string bytes = RecordingEncoder::header();
        encoder_.take(bytes);
        Recording recording;
        recording.append(bytes).value();
        return recording;
    }

private:
    Time first_;
    RecordingEncoder encoder_;
};

/// A character for each think: `.` if it is the same, `F` if it flips, or the first letter of what it lacks.
/// `g` is a grace, and `G` a group.
inline std::string verdicts(const Recording& recording, const DefinitionPtr& definition,
                            const Assumptions& assumptions = {}) {
    const Diff result = diff(recording, definition, {.assumptions = assumptions, .locations = 1000}).value();
    std::string text(static_cast<std::size_t>(result.thinks), '.');
    for (const FlipGroup& group : result.flips) {
        for (const ThinkLocation& location : group.locations) {
            text[location.position] = 'F';
        }
    }
    for (const UndecidableGroup& group : result.lacking) {
        for (const ThinkLocation& location : group.locations) {
            text[location.position] = group.kind == Unknown::group ? 'G' : to_string(group.kind).front();
        }
    }
    return text;
}

/// Whether each verdict is the truth, or is that the think is undecidable.
inline bool is_never_wrong(const std::string& found, const std::string& truth) {
    return std::ranges::equal(found, truth, [](char a, char b) { return a == b || (a != '.' && a != 'F'); });
}

inline std::set<std::string> changes_in(const Diff& diff) {
    std::set<std::string> changes;
    for (const FlipGroup& group : diff.flips) {
        for (const FlipExample& example : group.examples) {
            changes.insert(example.flip.cause.change);
        }
    }
    return changes;
}

} // namespace reckon::test
