#include <reckon/internal/relabel.hpp>

#include <reckon/internal/bytes.hpp>
#include <reckon/internal/program.hpp>

#include "stored/envelope.hpp"
#include "stored/think_codec.hpp"

#include <map>
#include <utility>

namespace reckon::detail {
namespace {

std::vector<std::size_t> name_counts(const Definition& definition) {
    std::vector<std::size_t> counts{definition.inputs().size(), definition.behaviors().size(),
                                    definition.types().size(),  definition.priorities().size(),
                                    definition.sets().size(),   definition.kinds().size()};
    for (const GroupId group : definition.groups()) {
        counts.push_back(definition.inputs(group).size());
    }
    return counts;
}

/// Grace subjects are in the order of their text, which a rename changes, so their gates are paired up instead.
std::map<std::string, Time> relabel_failing(const RunState& run, const Program& from, const Program& to) {
    std::map<std::string, Time> failing;
    const auto pair_up = [&](const ScorePlan& old, const ScorePlan& now) {
        for (std::size_t i = 0; old.has_grace && i < old.considerations.size(); ++i) {
            const auto* gate = std::get_if<Gate>(&old.considerations[i].spec->rule);
            if (gate == nullptr || !gate->grace) {
                continue;
            }
            const auto found = run.failing.find(from.grace_subjects.at(old.considerations[i].grace_subject));
            if (found != run.failing.end()) {
                failing[to.grace_subjects.at(now.considerations.at(i).grace_subject)] = found->second;
            }
        }
    };
    const std::size_t behavior = from.names<BehaviorKind>().at(run.behavior);
    pair_up(from.behaviors[behavior].plan, to.behaviors[behavior].plan);
    for (std::size_t i = 0; i < from.priorities.size(); ++i) {
        const std::optional<ScorePlan>& old = from.priorities[i].required;
        if (const std::optional<ScorePlan>& now = to.priorities[i].required; old && now) {
            pair_up(*old, *now);
        }
    }
    return failing;
}

BrainState relabel_state(BrainState state, const Definition& from, const Definition& to) {
    const std::vector<RunState> runs = state.runs;
    for (RunState& run : state.runs) {
        run.failing.clear();
    }
    ByteWriter out;
    write_state(out, from, {}, state);
    ByteReader in{out.bytes()};
    BrainState renamed;
    read_state(in, to, {}, renamed, stored_version);
    renamed.bot = state.bot;
    for (std::size_t i = 0; i < runs.size(); ++i) {
        renamed.runs[i].failing = relabel_failing(runs[i], from.program(), to.program());
    }
    return renamed;
}

} // namespace

Result<Snapshot> relabel(const Snapshot& snapshot, const DefinitionPtr& renamed) {
    const Definition& own = *snapshot.before.definition();
    if (name_counts(own) != name_counts(*renamed)) {
        return Error{"the definitions differ in more than names"};
    }
    Snapshot result{Brain{renamed, snapshot.before.bot()},
                    snapshot.now,
                    Senses{renamed},
                    {.time = snapshot.thought.time},
                    snapshot.note,
                    snapshot.annotations,
                    snapshot.expectations};
    try {
        restore_whole(result.before, relabel_state(snapshot.before.state(), own, *renamed));
        ByteWriter out;
        if (snapshot.thought) {
            write_thought(out, own, snapshot.thought);
        }
        SensesCodec{}.write(out, own, snapshot.senses);
        ByteReader in{out.bytes()};
        if (snapshot.thought) {
            read_thought(in, *renamed, result.thought);
        }
        SensesCodec{}.read(in, result.senses);
    } catch (const FormatError& error) {
        return Error{error.what()};
    }
    return result;
}

} // namespace reckon::detail
