#include "stored/think_encoder.hpp"

#include <reckon/internal/brain_access.hpp>

#include "stored/interval_timer.hpp"
#include "stored/record_writing.hpp"
#include "stored/senses_parts.hpp"
#include "stored/state_changes_codec.hpp"

namespace reckon::detail {
namespace {

/// A seek reads from the whole think before it, so a bot that thinks often has one sooner than each interval.
constexpr std::size_t usual_thinks_between_whole = 128;
/// Each further stop puts the next whole think off by one think, so that a long history costs a think no more.
constexpr std::size_t stops_repeated_on_time = 64;

/// A reader resumes at a whole think after damage.
bool is_whole_due(const EncodedBot& bot, const Brain& before, Time time) {
    return bot.thinks_since_whole == 0 ||
           ((bot.thinks_since_whole >= usual_thinks_between_whole || is_an_interval_apart(bot.whole_time, time)) &&
            bot.thinks_since_whole + stops_repeated_on_time > remembered_count(before));
}

} // namespace

RECKON_FLATTEN void ThinkEncoder::encode(EncodedBot& bot, ThinkOrder& order, std::size_t definition,
                                         const Brain& before, Time now, const Senses& senses, const Thought& thought) {
    require_definition(senses, *before.definition());
    head_.clear();
    head_.number(0); // The flags.
    head_.step(before.bot(), order.bot);
    head_.time(thought.time, order.time);
    head_.number(definition);
    unsigned flags = order.has_think ? 0 : think_flag::is_first;
    if (now != thought.time) {
        head_.time(now, thought.time);
        flags |= think_flag::now;
    }
    flags |= add_state(bot, before, thought.time);

    LastThink& last = bot.last;
    ScoreBits scores{};
    part_.clear();
    write_thought(part_, *before.definition(), thought, &scores);
    flags |= add_part_if_changed(last.thought) ? think_flag::thought : 0;
    flags |= add_ids_and_claims(last, senses);
    if (!last.values.has_same_targets(senses)) {
        flags |= add_targets(last.values, senses);
    }
    head_[0] = static_cast<char>(flags);

    const std::size_t row_count = last.values.most_rows() + scores.size() / row_size;
    differences_.clear();
    ChangedRowsWriter rows{head_.room(row_count), differences_.room(row_count * row_size * difference_size)};
    last.values.write_values(rows, senses);
    const std::size_t score_count = thought.active.size() + thought.started.size() + thought.claims.size();
    for (std::size_t first = 0; first < score_count; first += row_size) {
        rows.add(&scores[first], &last.scores[first]);
    }
    head_.advance(rows.flags);
    differences_.advance(rows.differences);
    last.time = thought.time;
    order = {before.bot(), thought.time, true};
}

unsigned ThinkEncoder::add_state(EncodedBot& bot, const Brain& before, Time time) {
    kind_ = RecordKind::changed_think;
    if (is_whole_due(bot, before, time) || !bot.state.try_follow(before, bot.last.time, changes_)) [[unlikely]] {
        kind_ = RecordKind::whole_think;
        bot.thinks_since_whole = 0;
        bot.whole_time = time;
        bot.state.begin(before, changes_);
        bot.last.begin(*before.definition());
        head_.number(BrainAccess::data(before).seed);
    }
    ++bot.thinks_since_whole;
    if (changes_.parts == 0) {
        return 0;
    }
    write_state_changes(head_, *before.definition(), time, changes_);
    return think_flag::state;
}

unsigned ThinkEncoder::add_ids_and_claims(LastThink& last, const Senses& senses) {
    part_.clear();
    write_own_ids(part_, senses);
    for (std::size_t group = 0; group < SensesAccess::groups(senses).size(); ++group) {
        write_target_ids(part_, senses, group);
    }
    if (!senses.claims().empty()) {
        codec_.write_claims(part_, *senses.definition(), senses);
    }
    return add_part_if_changed(last.ids_and_claims) ? think_flag::ids_and_claims : 0;
}

RECKON_NOINLINE unsigned ThinkEncoder::add_targets(LastValues& last, const Senses& senses) {
    const std::size_t start = head_.size();
    last.write_targets(head_, senses);
    ByteReader written{head_.bytes().substr(start)};
    last.read_targets(written, *senses.definition(), SIZE_MAX, words_);
    return think_flag::targets;
}

bool ThinkEncoder::add_part_if_changed(std::string& last) {
    if (part_.bytes() == last) {
        return false;
    }
    last = part_.bytes();
    head_.text(last);
    return true;
}

std::size_t ThinkEncoder::size() const noexcept {
    return most_record_head_bytes + head_.size() + differences_.size();
}

void ThinkEncoder::append_to(ByteWriter& records) const {
    const std::size_t count = differences_.size() / difference_size;
    std::size_t count_bytes = 1;
    for (std::size_t rest = count; rest >= 0x80; rest >>= 7U) {
        ++count_bytes;
    }
    records.room(size());
    records.number(static_cast<std::uint64_t>(kind_));
    records.number(count_bytes + head_.size() + differences_.size());
    records.number(count);
    records.append(head_.bytes());
    records.append(differences_.bytes());
}

} // namespace reckon::detail
