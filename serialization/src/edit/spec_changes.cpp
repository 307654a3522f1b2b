#include <reckon/internal/spec_changes.hpp>

#include <reckon/definition_file.hpp>

#include "definition/toml_text.hpp"
#include "edit/merge_spec.hpp"
#include "edit/origins.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <optional>

namespace reckon::detail {
namespace {

/// One value in both specs. Null where one lacks it.
struct ValuePair {
    const SourceValue* before = nullptr;
    const SourceValue* after = nullptr;

    [[nodiscard]] const SourceValue& either() const { return after != nullptr ? *after : *before; }
    [[nodiscard]] bool is_in_both() const { return before != nullptr && after != nullptr; }
};

std::string text_if_any(const SourceValue* value) {
    return value != nullptr ? print(inline_node(*value)) : "";
}

/// Without its quotes. Empty if the table lacks the key.
std::string word_at(const SourceValue& table, std::string_view key) {
    const std::vector<SourceValue> entries = children(table);
    const auto found = std::ranges::find(entries, key, &SourceValue::key);
    const std::string text = found != entries.end() ? text_if_any(&*found) : "";
    return text.starts_with('"') ? text.substr(1, text.size() - 2) : text;
}

/// A consideration's other keys mean something else once one of these has changed.
bool judges_alike(const SourceValue& one, const SourceValue& other) {
    const auto is_same = [&](const char* key) { return word_at(one, key) == word_at(other, key); };
    const auto has_both = [&](const char* key) { return word_at(one, key).empty() == word_at(other, key).empty(); };
    return is_same("use") && is_same("input") && is_same("curve") && has_both("if") && has_both("value");
}

/// Whether its parts are compared one by one. A range, a curve's points and a new behavior are each one value.
bool is_compared_in_parts(const ValuePair& value, const SpecPath& path) {
    const SourceValue& either = value.either();
    if (value.is_in_both() && value.before->kind != value.after->kind) {
        return false;
    }
    if (either.kind == ValueKind::table) {
        // A table of names is not written while it is empty.
        const bool is_of_names = path.size() == 1 || (path.size() == 3 && either.key != "claim" &&
                                                      path[0] != SpecPath::value_type{"targets"});
        return path.size() == 1 || (value.is_in_both() ? judges_alike(*value.before, *value.after) : is_of_names);
    }
    const std::vector<SourceValue> items = children(either);
    return !items.empty() && items.front().kind == ValueKind::table;
}

/// For each of `after`, its position in `before`.
std::vector<std::optional<std::size_t>> earlier_positions(const std::vector<SourceValue>& before,
                                                          const std::vector<SourceValue>& after, bool is_table) {
    std::vector<std::optional<std::size_t>> positions;
    if (!is_table) {
        for (const ItemOrigin& origin : find_origins(before, after)) {
            const bool is_old = origin.how == ItemOrigin::How::stayed || origin.how == ItemOrigin::How::moved;
            positions.push_back(is_old ? std::optional{origin.item} : std::nullopt);
        }
        return positions;
    }
    std::map<std::string_view, std::optional<std::size_t>> by_key;
    for (std::size_t index = 0; index < before.size(); ++index) {
        by_key[before[index].key] = index;
    }
    for (const SourceValue& entry : after) {
        positions.push_back(by_key[entry.key]);
    }
    return positions;
}

/// In the order of `after`, with each removed one behind the one that it followed.
std::vector<ValuePair> paired_parts(const std::vector<SourceValue>& before, const std::vector<SourceValue>& after,
                                    bool is_table) {
    const std::vector<std::optional<std::size_t>> positions = earlier_positions(before, after, is_table);
    std::vector<bool> is_kept(before.size());
    for (const std::optional<std::size_t>& position : positions) {
        if (position) {
            is_kept[*position] = true;
        }
    }
    std::vector<ValuePair> pairs;
    const auto add_removed = [&](std::size_t from) {
        for (; from < before.size() && !is_kept[from]; ++from) {
            pairs.push_back({.before = &before[from]});
        }
    };
    add_removed(0);
    for (std::size_t index = 0; index < after.size(); ++index) {
        const std::optional<std::size_t> position = positions[index];
        pairs.push_back({position ? &before[*position] : nullptr, &after[index]});
        add_removed(position ? *position + 1 : before.size());
    }
    return pairs;
}

std::string part_name(const SourceValue& part) {
    std::string name = part.key;
    for (const char* key : {"name", "use", "input", "value", "if"}) {
        name = name.empty() ? word_at(part, key) : name;
    }
    return name;
}

std::string name_within(const std::string& outer, const std::string& inner) {
    return outer.empty() ? inner : outer + '.' + inner;
}

/// Gathers the changes while it writes the later spec again, without one of them if it is given one.
class ChangeFinder {
public:
    ChangeFinder(const DefinitionSpec& before, const DefinitionSpec& after, const SpecChange* unwanted)
        : unwanted_(unwanted) {
        SyntaxNode earlier = scan_syntax(to_toml(before));
        SyntaxNode later = scan_syntax(to_toml(after));
        const SourceValue earlier_top = top_table(earlier);
        const SourceValue later_top = top_table(later);
        text = fmt::format("{}", fmt::join(write_parts({&earlier_top, &later_top}, {}, {}), "\n"));
    }

    std::vector<SpecChange> changes;
    std::string text;

private:
    /// True if it is the one to take back.
    bool note(SpecChange change) {
        const bool is_unwanted = unwanted_ != nullptr && change == *unwanted_;
        unwanted_ = is_unwanted ? nullptr : unwanted_;
        changes.push_back(std::move(change));
        return is_unwanted;
    }

    void note_order(std::vector<ValuePair>& pairs, const std::string& name, const SpecPath& path) {
        std::vector<ValuePair> kept;
        std::ranges::copy_if(pairs, std::back_inserter(kept), &ValuePair::is_in_both);
        if (std::ranges::is_sorted(kept, {}, &ValuePair::before)) {
            return;
        }
        const auto listed = [&] {
            std::string names;
            for (const ValuePair& pair : kept) {
                names += (names.empty() ? "" : ", ") + part_name(*pair.after);
            }
            return names;
        };
        const std::string after = listed();
        std::ranges::sort(kept, {}, &ValuePair::before);
        if (note({name_within(name, "order"), path, listed(), after})) {
            auto next = kept.begin();
            for (ValuePair& pair : pairs) {
                pair = pair.is_in_both() ? *next++ : pair;
            }
        }
    }

    std::vector<std::string> write_parts(const ValuePair& whole, const std::string& name, const SpecPath& path) {
        const bool is_table = whole.either().kind == ValueKind::table;
        const auto before = whole.before != nullptr ? children(*whole.before) : std::vector<SourceValue>{};
        const auto after = whole.after != nullptr ? children(*whole.after) : std::vector<SourceValue>{};
        std::vector<ValuePair> pairs = paired_parts(before, after, is_table);
        note_order(pairs, name, path);
        std::vector<std::string> texts;
        for (const ValuePair& pair : pairs) {
            const SourceValue& part = pair.either();
            SpecPath inner = path;
            if (is_table) {
                inner.emplace_back(part.key);
            } else if (pair.after != nullptr) {
                inner.emplace_back(static_cast<std::size_t>(pair.after - after.data()));
            }
            if (const std::string value = write(pair, name, inner); !value.empty()) {
                texts.push_back(is_table ? fmt::format("{} = {}", toml_key(part.key), value) : value);
            }
        }
        return texts;
    }

    /// Empty if the value is absent.
    std::string write(const ValuePair& value, const std::string& outer, const SpecPath& path) {
        std::string before = text_if_any(value.before);
        std::string after = text_if_any(value.after);
        if (before == after) {
            return after;
        }
        const std::string name = name_within(outer, part_name(value.either()));
        const bool is_item = value.either().key.empty();
        if ((is_item && !value.is_in_both()) || !is_compared_in_parts(value, path)) {
            return note({name, path, before, after}) ? before : after;
        }
        if (value.either().kind == ValueKind::table) {
            const std::vector<std::string> entries = write_parts(value, name, path);
            return entries.empty() && !value.is_in_both() ? "" : fmt::format("{{ {} }}", fmt::join(entries, ", "));
        }
        // The items' own names say what list they are in.
        const std::vector<std::string> items = write_parts(value, outer, path);
        return items.empty() ? "" : fmt::format("[\n{}]", fmt::join(items, ",\n"));
    }

    const SpecChange* unwanted_;
};

} // namespace

std::vector<SpecChange> spec_changes(const DefinitionSpec& before, const DefinitionSpec& after) {
    return ChangeFinder{before, after, nullptr}.changes;
}

Result<DefinitionSpec> without_change(const DefinitionSpec& before, const DefinitionSpec& after,
                                      const SpecChange& change) {
    return read_unvalidated(ChangeFinder{before, after, &change}.text);
}

} // namespace reckon::detail
