#include "stored/definition_table.hpp"

#include <reckon/internal/bytes.hpp>
#include <reckon/internal/program.hpp>

#include "definition/parse_spec.hpp"
#include "stored/chunks.hpp"
#include "stored/envelope.hpp"

namespace reckon::detail {
namespace {

/// A definition inherits every name of the one before, so a long chain takes quadratic memory. A new chain begins
/// once the removed names outnumber both this and the names in use.
constexpr std::size_t most_removed_names = 128;
/// A definition that no think has used while this many others were loaded is let go.
constexpr std::uint64_t most_unused_loads = 8;
/// Those since the keyframe before last, and as many again for keyframes that were lost.
constexpr std::size_t most_texts = 4 * most_definitions;

bool has_many_removed_names(const Definition& definition) {
    const auto& all = definition.program().all_names;
    const std::size_t kept = std::apply([](const auto&... names) { return (names.slots().size() + ...); }, all);
    const std::size_t used = std::apply([](const auto&... names) { return (names.handles().size() + ...); }, all);
    return kept - used > std::max(most_removed_names, used);
}

} // namespace

void DefinitionTable::add(std::string_view text, RecordingListener& listener) {
    add_lost();
    Entry& entry = load(text, listener);
    if (knows_next_number_) {
        numbered_.back() = &entry;
    }
}

void DefinitionTable::add_lost() {
    if (knows_next_number_ && numbered_.size() == most_definitions) {
        knows_next_number_ = false;
        bad_format("there are more than 1,024 definitions after one keyframe");
    }
    if (knows_next_number_) {
        numbered_.push_back(nullptr);
    }
}

void DefinitionTable::add_copy(std::string_view text, RecordingListener& listener) {
    load(text, listener);
}

void DefinitionTable::identify(std::size_t number, std::uint64_t text_checksum) {
    if (!knows_next_number_ && number >= numbered_.size()) {
        numbered_.resize(number + 1);
    }
    if (number < numbered_.size()) {
        const auto found = entries_.find(text_checksum);
        numbered_[number] = found == entries_.end() ? nullptr : &found->second;
    }
}

void DefinitionTable::begin_again() {
    numbered_.clear();
    knows_next_number_ = true;
    std::erase_if(entries_, [](const auto& entry) { return !entry.second.is_used; });
    for (auto& entry : entries_) {
        entry.second.is_used = false;
    }
}

void DefinitionTable::lose_numbers() {
    numbered_.clear();
    knows_next_number_ = false;
}

Senses* DefinitionTable::use(std::size_t number, RecordingListener& listener) {
    if (number >= numbered_.size() || numbered_[number] == nullptr) {
        return nullptr;
    }
    Entry& entry = *numbered_[number];
    entry.last_use = loads_;
    entry.is_used = true;
    if (!entry.senses) {
        if (const DefinitionPtr alive = entry.compiled.lock()) {
            entry.senses.emplace(alive);
        } else {
            entry.compiled = entry.senses.emplace(compile_text(entry.text)).definition();
            entry.has_returned = true;
            listener.on_definition(entry.senses->definition());
        }
    }
    return &*entry.senses;
}

DefinitionTable::Entry& DefinitionTable::load(std::string_view text, RecordingListener& listener) {
    const std::uint64_t key = checksum(text);
    if (const auto found = entries_.find(key); found != entries_.end()) {
        found->second.is_used = true;
        return found->second;
    }
    if (entries_.size() == most_texts) {
        bad_format("there are more than 4,096 definitions and copies between keyframes");
    }
    latest_ = compile_text(text);
    ++loads_;
    for (auto& [other_key, other] : entries_) {
        if (!other.has_returned && loads_ - other.last_use > most_unused_loads) {
            other.senses.reset();
        }
    }
    Entry& entry = entries_.emplace(key, Entry{std::string{text}, Senses{latest_}, latest_, loads_}).first->second;
    listener.on_definition(latest_);
    return entry;
}

DefinitionPtr DefinitionTable::compile_text(std::string_view text) const {
    const bool is_chained = latest_ && !has_many_removed_names(*latest_);
    Result<DefinitionPtr> definition = parse_stored(text, "definition", is_chained ? latest_ : nullptr);
    if (!definition) {
        throw FormatError{to_string(definition.errors().front())};
    }
    return std::move(definition).value();
}

} // namespace reckon::detail
