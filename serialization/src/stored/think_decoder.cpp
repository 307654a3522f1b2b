#include "stored/think_decoder.hpp"

#include "stored/senses_parts.hpp"
#include "stored/state_changes_codec.hpp"

namespace reckon::detail {

ThinkRecord::ThinkRecord(RecordKind its_kind, std::string_view its_body, std::uint32_t its_version,
                         const ThinkOrder& order)
    : kind(its_kind), version(its_version), body(its_body) {
    ByteReader in{body};
    if (!has_differences(static_cast<std::uint64_t>(kind))) {
        bot = in.number();
        time = in.time();
        now_step = in.time();
        definition = in.below(most_definitions, definition_number_too_high);
        parts = in.rest();
        return;
    }
    const std::uint64_t count = in.number();
    flags = static_cast<unsigned>(in.below(std::size_t{2} * think_flag::ids_and_claims, "a think has an unknown flag"));
    const ThinkOrder previous = (flags & think_flag::is_first) != 0 ? ThinkOrder{} : order;
    bot = in.step(previous.bot);
    time = in.time(previous.time);
    definition = in.below(most_definitions, definition_number_too_high);
    if ((flags & think_flag::now) != 0) {
        now_step = in.time();
    }
    if (count > in.rest().size() / difference_size) {
        bad_format("a think's differences run past the end of its record");
    }
    parts = in.take(in.rest().size() - count * difference_size);
    differences = in.rest();
}

RecordedThink ThinkDecoder::decode(const ThinkRecord& record, Senses& senses, FollowedBot& bot, std::size_t slot) {
    bool has_new_state = false;
    if (has_differences(static_cast<std::uint64_t>(record.kind))) {
        has_new_state = follow(record, senses.definition(), bot);
        fill(bot.last, senses);
    } else {
        has_new_state = decode_plain(record, senses, bot);
    }
    const auto now =
        static_cast<std::uint64_t>(record.time.count()) + static_cast<std::uint64_t>(record.now_step.count());
    return {bot.brain, Time{static_cast<std::int64_t>(now)}, senses, thought_, has_new_state, slot};
}

bool ThinkDecoder::follow(const ThinkRecord& record, const DefinitionPtr& definition, FollowedBot& bot) {
    ByteReader in{record.parts};
    const bool has_new_state = follow_state(in, record, definition, bot);
    LastThink& last = bot.last;
    if ((record.flags & think_flag::thought) != 0) {
        last.thought = in.text();
    }
    if ((record.flags & think_flag::ids_and_claims) != 0) {
        last.ids_and_claims = in.text();
    }
    if ((record.flags & think_flag::targets) != 0) {
        // Each row has a byte of flags, so a false count takes no memory.
        last.values.read_targets(in, *definition, in.rest().size(), words_);
    }
    ChangedRowsReader rows{in, ByteReader{record.differences}};
    last.values.read_values(rows, *definition);
    for (std::size_t first = 0; first < last.scores.size() && !in.rest().empty(); first += row_size) {
        rows.apply(&last.scores[first]);
    }
    ByteReader thought{last.thought};
    read_thought(thought, *definition, thought_, &last.scores);
    thought_.time = last.time = record.time;
    return has_new_state;
}

bool ThinkDecoder::follow_state(ByteReader& in, const ThinkRecord& record, const DefinitionPtr& definition,
                                FollowedBot& bot) {
    const bool is_whole = record.kind == RecordKind::whole_think;
    if (is_whole) {
        bot.brain = Brain{definition, record.bot, in.number()};
        bot.last.begin(*definition);
        bot.has_last = true;
    } else if (!bot.has_last || bot.brain.definition() != definition) {
        bad_format(think_before_state);
    }
    changes_.parts = 0;
    if ((record.flags & think_flag::state) != 0) {
        read_state_changes(in, *definition, record.time, changes_);
    }
    const Result<bool> applied =
        apply_changes(changes_, is_whole ? std::nullopt : std::optional{bot.last.time}, bot.brain);
    if (!applied) {
        throw FormatError{applied.errors().front().message};
    }
    return is_whole || applied.value();
}

void ThinkDecoder::fill(const LastThink& last, Senses& senses) {
    last.values.fill(senses, values_);
    ByteReader in{last.ids_and_claims};
    read_own_ids(in, senses);
    for (std::size_t group = 0; group < SensesAccess::groups(senses).size(); ++group) {
        read_target_ids(in, senses, group);
    }
    if (!in.rest().empty()) {
        codec_.read_claims(in, senses);
    }
}

bool ThinkDecoder::decode_plain(const ThinkRecord& record, Senses& senses, FollowedBot& bot) {
    const DefinitionPtr& definition = senses.definition();
    ByteReader in{record.parts};
    thought_.time = record.time;
    read_thought(in, *definition, thought_);
    codec_.read(in, senses);
    const bool has_state = record.kind == RecordKind::think_with_state;
    if (has_state) {
        state_.bot = record.bot;
        read_state(in, *definition, record.time, state_, record.version);
        if (bot.brain.definition() != definition) {
            bot.brain = Brain{definition, record.bot};
        }
        restore_whole(bot.brain, state_);
    } else if (bot.brain.definition() != definition) {
        bad_format(think_before_state);
    } else {
        // This only moves the clock. The live brain cleaned its history at the same time, and its state did not change.
        bot.brain.clean_history(bot.last.time);
    }
    bot.last.time = record.time;
    bot.has_last = false;
    return has_state;
}

} // namespace reckon::detail
