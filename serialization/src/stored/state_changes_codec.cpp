#include "stored/state_changes_codec.hpp"

#include <reckon/internal/program.hpp>

#include "stored/envelope.hpp"
#include "stored/think_codec.hpp"

#include <utility>

namespace reckon::detail {
namespace {

using Part = StateChanges::Part;

constexpr std::size_t most_changed_items = std::size_t{1} << 20U;
constexpr const char* too_many_items = "a list in a state has more than 1,048,576 entries";

// A run's flags: its step, and how the host has ended it.
constexpr unsigned run_is_done = 1;
constexpr unsigned run_has_failed = 2;
constexpr unsigned run_is_restored = 4;
constexpr unsigned run_step_is_done = 8;
constexpr unsigned run_step_unit = 16;

// A stop's flags: a bit for each of its maps, and whether its type is not its behavior's.
constexpr unsigned stop_in_failures = 1U << static_cast<unsigned>(HistoryMap::failure);
constexpr unsigned stop_has_type = 16;

struct ChangesWriter {
    ByteWriter& out;
    const Program& program;
    Time time;

    void count(std::size_t value) {
        if (value > most_changed_items) {
            bad_format(too_many_items);
        }
        out.number(value);
    }

    void context(std::uint16_t behavior, TargetId target) {
        out.number(behavior);
        if (program.behaviors[behavior].group) {
            out.number(target);
        }
    }

    void runs(const StateChanges& changes) {
        out.number(changes.runs_started);
        out.number(changes.runs.size());
        for (const Run& run : changes.runs) {
            context(run.behavior, run.target);
            out.number(changes.runs_started - run.number);
            out.time(run.started, time);
            out.number((run.reported == StopReason::done ? run_is_done : 0) |
                       (run.reported == StopReason::failed ? run_has_failed : 0) |
                       (run.restored ? run_is_restored : 0) | (run.step_done ? run_step_is_done : 0) |
                       run.step * run_step_unit);
        }
    }

    void stops(const std::vector<StopRecord>& records) {
        count(records.size());
        Time latest = time;
        for (const StopRecord& record : records) {
            const bool has_type = record.type != program.behaviors[record.behavior].type;
            context(record.behavior, record.target);
            out.time(record.time, std::exchange(latest, record.time));
            out.number(record.maps | (has_type ? stop_has_type : 0));
            if (has_type) {
                out.number(record.type);
            }
            if ((record.maps & stop_in_failures) != 0) {
                out.number(record.repeats);
            }
        }
    }

    void list(const ListEdit& edit) {
        count(edit.removed.size());
        std::size_t next = 0;
        for (const std::size_t position : edit.removed) {
            out.number(position - std::exchange(next, position + 1));
        }
        count(edit.added.size());
        next = 0;
        for (const auto& [position, item] : edit.added) {
            out.number(position - std::exchange(next, position + 1));
            out.number(item.behavior);
            out.number(item.subject);
            out.time(item.time, time);
            out.time(item.spent);
        }
    }
};

struct ChangesReader {
    ByteReader& in;
    const Program& program;
    Time time;

    std::size_t count() { return in.below(most_changed_items + 1, too_many_items); }

    std::uint16_t behavior() {
        return static_cast<std::uint16_t>(in.below(program.behaviors.size(), "a behavior is not in the definition"));
    }

    TargetId target(std::uint16_t of) { return program.behaviors[of].group ? in.number() : 0; }

    void runs(StateChanges& changes) {
        changes.runs_started = in.number();
        changes.runs.assign(in.below(limits::active + 1, "a list is longer than a think allows"), {});
        for (Run& run : changes.runs) {
            run.behavior = behavior();
            run.target = target(run.behavior);
            run.number = changes.runs_started - in.number();
            run.started = in.time(time);
            const std::size_t flags = in.below(program.behaviors[run.behavior].step_count() * run_step_unit,
                                               "a decision is at a step that its behavior does not have");
            if ((flags & (run_is_done | run_has_failed)) != 0) {
                run.reported = (flags & run_is_done) != 0 ? StopReason::done : StopReason::failed;
            }
            run.restored = (flags & run_is_restored) != 0;
            run.step_done = (flags & run_step_is_done) != 0;
            run.step = static_cast<std::uint8_t>(flags / run_step_unit);
        }
    }

    void stops(std::vector<StopRecord>& records) {
        records.clear();
        Time latest = time;
        for (std::size_t left = count(); left > 0; --left) {
            StopRecord& record = records.emplace_back();
            record.behavior = behavior();
            record.target = target(record.behavior);
            record.time = latest = in.time(latest);
            const std::size_t flags = in.below(std::size_t{2} * stop_has_type, "a stop has an unknown flag");
            record.maps = static_cast<std::uint8_t>(flags % stop_has_type);
            record.type = program.behaviors[record.behavior].type;
            if ((flags & stop_has_type) != 0) {
                record.type = static_cast<std::uint16_t>(
                    in.below(program.names<TypeKind>().handles().size(), "a type is not in the definition"));
            }
            if ((flags & stop_in_failures) != 0) {
                record.repeats = static_cast<std::uint8_t>(
                    in.below(HistoryEntry::most_repeats + 1U, "a failure has too many repeats"));
            }
        }
    }

    std::size_t position(std::size_t& next) {
        const std::size_t found = next + count();
        if (found >= most_changed_items) {
            bad_format(too_many_items);
        }
        next = found + 1;
        return found;
    }

    void list(ListEdit& edit) {
        edit.removed.clear();
        std::size_t next = 0;
        for (std::size_t left = count(); left > 0; --left) {
            edit.removed.push_back(position(next));
        }
        edit.added.clear();
        next = 0;
        for (std::size_t left = count(); left > 0; --left) {
            edit.added.push_back({position(next), {behavior(), in.number(), in.time(time), in.time()}});
        }
    }
};

} // namespace

void write_state_changes(ByteWriter& out, const Definition& definition, Time time, const StateChanges& changes) {
    ChangesWriter writer{out, definition.program(), time};
    out.number(changes.parts);
    if (changes.has(Part::clock)) {
        out.time(changes.clock, time);
    }
    if (changes.has(Part::runs)) {
        writer.runs(changes);
    }
    if (changes.has(Part::stops)) {
        writer.stops(changes.stops);
    }
    if (changes.has(Part::kept_from)) {
        out.time(changes.kept_from, time);
    }
    if (changes.has(Part::sets)) {
        out.number(changes.switched_sets);
        out.number(changes.sets);
    }
    if (changes.has(Part::rules)) {
        write_state(out, definition, time, changes.rules);
    }
    for (std::size_t list = 0; list < timed_lists; ++list) {
        if (changes.has(StateChanges::list_part(list))) {
            writer.list(changes.lists[list]);
        }
    }
}

void read_state_changes(ByteReader& in, const Definition& definition, Time time, StateChanges& changes) {
    ChangesReader reader{in, definition.program(), time};
    changes.parts =
        static_cast<unsigned>(in.below(std::size_t{1} << StateChanges::part_count, "a state has an unknown part"));
    if (changes.has(Part::clock)) {
        changes.clock = in.time(time);
    }
    if (changes.has(Part::runs)) {
        reader.runs(changes);
    }
    if (changes.has(Part::stops)) {
        reader.stops(changes.stops);
    }
    if (changes.has(Part::kept_from)) {
        changes.kept_from = in.time(time);
    }
    if (changes.has(Part::sets)) {
        changes.switched_sets = in.number();
        changes.sets = in.number();
    }
    if (changes.has(Part::rules)) {
        read_state(in, definition, time, changes.rules, stored_version);
    }
    for (std::size_t list = 0; list < timed_lists; ++list) {
        if (changes.has(StateChanges::list_part(list))) {
            reader.list(changes.lists[list]);
        }
    }
}

} // namespace reckon::detail
