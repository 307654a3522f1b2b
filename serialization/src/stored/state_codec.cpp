// A state in a recording, where a name is a position in the definition's list and a time is a step from the last.

#include <reckon/internal/program.hpp>

#include "stored/envelope.hpp"
#include "stored/state_layout.hpp"
#include "stored/think_codec.hpp"

#include <algorithm>

namespace reckon::detail {
namespace {

// An entry can be four bytes in a file and is about twenty times that in memory.
constexpr std::size_t most_entries = std::size_t{1} << 20U;
constexpr const char* too_many_entries = "a list in a state has more than 1,048,576 entries";

struct StateWriter {
    static constexpr bool reads = false;

    ByteWriter& out;
    const Program& program;
    Time last_time;
    NameBudget budget{};

    void operator()(std::uint64_t value) { out.number(value); }
    void operator()(Time value) { out.time(value, std::exchange(last_time, value)); }
    void operator()(bool value) { out.number(value ? 1 : 0); }
    void operator()(float value) { out.real(value); }
    void word(std::uint8_t value, std::uint8_t /*last*/) { out.number(value); }

    void count(std::size_t value) {
        if (value > most_entries) {
            bad_format(too_many_entries);
        }
        out.number(value);
    }

    template <class Kind> void name(const std::string& text) {
        budget.spend(text);
        if constexpr (std::is_same_v<Kind, GraceSubject>) {
            const std::vector<std::string>& subjects = program.grace_subjects;
            const auto found = std::lower_bound(subjects.begin(), subjects.end(), text);
            out.number(static_cast<std::uint64_t>(found - subjects.begin()));
        } else {
            out.number(program.names<Kind>().at(text));
        }
    }
};

struct StateReader {
    static constexpr bool reads = true;

    ByteReader& in;
    const Program& program;
    Time last_time;
    NameBudget budget{};

    void operator()(std::uint64_t& value) { value = in.number(); }
    void operator()(Time& value) { value = last_time = in.time(last_time); }
    void operator()(bool& value) { value = in.flag(); }
    void operator()(float& value) { value = in.real(); }
    void count(std::size_t& value) { value = in.below(most_entries + 1, too_many_entries); }

    void word(std::uint8_t& value, std::uint8_t last) {
        value = static_cast<std::uint8_t>(in.below(last + 1U, "a word in a state has an unknown value"));
    }

    template <class Kind> void name(std::string& text) {
        constexpr const char* unknown = "a name in a state is not in the definition";
        std::string_view found;
        if constexpr (std::is_same_v<Kind, GraceSubject>) {
            found = program.grace_subjects[in.below(program.grace_subjects.size(), unknown)];
        } else {
            const Names<Kind>& names = program.names<Kind>();
            found = names.name(names.handles()[in.below(names.handles().size(), unknown)]);
        }
        budget.spend(found);
        text = found;
    }
};

} // namespace

void write_state(ByteWriter& out, const Definition& definition, Time time, const BrainState& state) {
    StateWriter writer{out, definition.program(), time};
    transfer_state(writer, state, stored_version);
}

void read_state(ByteReader& in, const Definition& definition, Time time, BrainState& state, std::uint32_t version) {
    StateReader reader{in, definition.program(), time};
    transfer_state(reader, state, version);
}

void restore_whole(Brain& brain, const BrainState& state) {
    const Result<Dropped> restored = brain.restore(state);
    if (!restored) {
        throw FormatError{restored.errors().front().message};
    }
    if (!restored.value().notes.empty()) {
        throw FormatError{"the state does not fit its definition, which " + restored.value().notes.front()};
    }
}

} // namespace reckon::detail
