#pragma once

// A replay holds the arena's thinks in a form that any language reads in a few lines. Each binding must get the same
// events from it as C++ did, and the benchmark times both on it.
//
// Each line is a keyword and then words, with one space between them. BITS is a float's 32 bits as an unsigned decimal
// number, a TARGET is an id or `-`, and a ROW is a position in the tick's `rows`, from 0. The file begins with:
//
//   toml TEXT                        one line of the definition
//   bot ID SEED SET...               a new brain, and the sets to turn on. The ids count from 1.
//
// Each tick then has these lines, in this order:
//
//   tick NOW
//   rows ID...                       the bots that think
//   finish ROW BEHAVIOR TARGET RUN done|failed TIME      an end to report before the think
//   input NAME BITS...               a value for each row
//   offsets GROUP OFFSET...          one more than there are rows
//   ids GROUP ID...
//   column GROUP NAME BITS...        a value for each target
//   answers GROUP NAME BITS...       the same for a lazy input, to be given only when it is asked
//   claim ROW BEHAVIOR TARGET granted|taken
//   stopped ROW BEHAVIOR TARGET RUN REASON
//   started ROW BEHAVIOR TARGET RUN BITS
//   active ROW BEHAVIOR TARGET RUN BITS
//
// The last three are the events to expect, with the bits of each score. Lines of one keyword are in the order of their
// rows, and those of one row in the order of its thought.

#include <reckon/batch.hpp>

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <string>
#include <vector>

namespace reckon::replay {

struct Column {
    TargetInputId input{};
    std::vector<float> values{};
};

struct Group {
    GroupId id{};
    std::vector<std::uint32_t> offsets{};
    std::vector<TargetId> ids{};
    std::vector<Column> columns{};
};

struct OwnColumn {
    InputId input{};
    std::vector<float> values{};
};

struct Report {
    std::size_t row = 0;
    Decision decision{};
    Outcome outcome = Outcome::done;
    Time time{};
};

struct Tick {
    Time now{};
    std::vector<BotId> bots{};
    std::vector<Report> reports{};
    std::vector<OwnColumn> inputs{};
    std::vector<Group> groups{};
    std::vector<Column> answers{};
    std::vector<std::uint32_t> claim_offsets{};
    std::vector<Claim> claims{};
    std::string events{}; ///< The lines, as the file has them.
};

struct Replay {
    DefinitionPtr definition{};
    std::vector<Brain> brains{}; ///< Before their first think, by id.
    std::vector<Tick> ticks{};
};

/// Plays the arena, and writes its thinks.
void write(std::ostream& out, std::size_t bots, Duration length);

/// A line for a stop, or with the keyword `started` or `active` for a decision.
std::string event_line(const Definition& definition, std::size_t row, const Stop& stop);
std::string event_line(const Definition& definition, const char* keyword, std::size_t row, const Decision& decision);

/// Throws for a line that it cannot read.
Replay read(std::istream& in);

/// Throws unless `think_many` lists just the events of the file.
void check(const Replay& replay);

/// Nanoseconds a think, from the least time that each tick took in some passes.
double time(const Replay& replay, std::size_t passes);

} // namespace reckon::replay
