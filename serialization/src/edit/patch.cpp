#include "edit/patch.hpp"

#include <reckon/internal/inheritance.hpp>

#include "definition/toml_text.hpp"
#include "edit/arrange.hpp"
#include "edit/insertion.hpp"
#include "edit/origins.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

namespace reckon::detail {
namespace {

using How = ItemOrigin::How;
using Entries = std::map<std::string, SourceValue>;

Entries by_key(std::vector<SourceValue> entries) {
    Entries found;
    for (SourceValue& entry : entries) {
        found[entry.key] = std::move(entry);
    }
    return found;
}

SyntaxNode& node_of(const SourceValue& value) {
    return *value.occurrences.front().node;
}

void set_value(SyntaxNode& node, SyntaxNode value) {
    node.kind = value.kind;
    node.text = std::move(value.text);
    node.parts = std::move(value.parts);
    node.tail = std::move(value.tail);
}

void remove(const SourceValue& value, Comments own) {
    for (const Occurrence& occurrence : value.occurrences) {
        remove_node(*occurrence.parent, occurrence.node, is_section(*occurrence.node) ? Comments::remove : own);
    }
}

/// Where a value is: under which top-level key, and how many steps from the top.
struct Scope {
    std::string section{};
    std::size_t depth = 0;

    [[nodiscard]] Scope inside(const std::string& key) const { return {depth == 0 ? key : section, depth + 1}; }
    [[nodiscard]] bool is_behavior() const { return depth == 2 && section == "behavior"; }
    /// Whether its keys are names that the file declares.
    [[nodiscard]] bool has_declarations() const { return depth == 1 || (depth == 2 && section == "targets"); }
    /// Whether the table of this key holds a value for each of some names: traits, weights or params.
    [[nodiscard]] bool has_names(std::string_view key) const {
        return depth == 3 && (section == "kinds" || (section != "targets" && key == "params"));
    }

    /// Whether a key at its default says something here, as it replaces a template's.
    [[nodiscard]] bool resets(const Entries& keys) const {
        return (is_behavior() && keys.contains("extends")) || (depth == 2 && section == "templates");
    }
};

/// The value that a behavior's key has when it is left out, if it can be written.
std::string_view default_text(std::string_view key) {
    constexpr auto zero = std::to_array<std::string_view>(
        {"tier", "cooldown", "target_cooldown", "retry_after", "commit", "max_run", "delay"});
    if (std::find(zero.begin(), zero.end(), key) != zero.end()) {
        return "0";
    }
    return key == "weight" ? "1" : "";
}

/// A key with a comment is set to its default, if that can be written. Otherwise the key goes and the comment stays.
void drop_entry(const SourceValue& entry, bool may_spell_default) {
    if (entry.kind == ValueKind::table) {
        remove(entry, Comments::remove);
    } else if (const std::string_view text = default_text(entry.key);
               may_spell_default && !text.empty() && has_comments(node_of(entry))) {
        SyntaxNode value;
        value.text = text;
        set_value(node_of(entry), std::move(value));
    } else {
        remove(entry, Comments::keep);
    }
}

/// Whether a key that only spells out a default has become an error, as `invert = false` is on a gate.
bool no_longer_fits(const std::string& key, const Entries& after) {
    const bool curve = after.contains("curve");
    return (key == "invert" && !curve) || (key == "when" && (curve || after.contains("use")));
}

/// Writes a table of dotted keys or subtables as an empty table. It would otherwise vanish with its last entry.
void make_empty(SourceValue table) {
    const Occurrence first = table.occurrences.front();
    table.occurrences.erase(table.occurrences.begin());
    remove(table, Comments::keep);
    SyntaxNode& node = *first.node;
    node.keys.resize(first.keys);
    if (is_section(node)) {
        node.parts.clear();
    } else {
        SyntaxNode value;
        value.kind = SyntaxKind::inline_table;
        set_value(node, std::move(value));
    }
}

/// A key that the edit changed, and what it changed it to.
using NewKeys = std::vector<std::pair<std::string, std::string>>;

/// Pairs the tables that are gone with the new ones that are like them, or else that are in their place.
NewKeys renamed_tables(const std::vector<SourceValue>& before, const std::vector<SourceValue>& after,
                       const Entries& written, const Entries& after_keys) {
    const auto is_gone = [&](const SourceValue& entry) {
        return entry.kind == ValueKind::table && !after_keys.contains(entry.key);
    };
    const auto is_new = [&](const SourceValue& entry) {
        return entry.kind == ValueKind::table && !written.contains(entry.key);
    };
    std::vector<SourceValue> removed;
    std::vector<SourceValue> added;
    std::copy_if(before.begin(), before.end(), std::back_inserter(removed), is_gone);
    std::copy_if(after.begin(), after.end(), std::back_inserter(added), is_new);
    NewKeys keys;
    std::set<std::string> paired;
    const std::vector<ItemOrigin> origins = find_origins(removed, added);
    for (std::size_t i = 0; i < added.size(); ++i) {
        if (origins[i].how == How::stayed || origins[i].how == How::moved) {
            keys.emplace_back(removed[origins[i].item].key, added[i].key);
            paired.insert({keys.back().first, keys.back().second});
        }
    }
    // An editor adds at the end, so a new last table is no sign of a rename.
    for (std::size_t i = 0; i + 1 < std::min(before.size(), after.size()); ++i) {
        if (is_gone(before[i]) && is_new(after[i]) && before[i + 1].key == after[i + 1].key &&
            !paired.contains(before[i].key) && !paired.contains(after[i].key)) {
            keys.emplace_back(before[i].key, after[i].key);
        }
    }
    return keys;
}

/// Pairs the keys that are gone with new ones that have their values.
NewKeys renamed_values(const std::vector<SourceValue>& before, std::vector<SourceValue> after, const Entries& written,
                       const Entries& after_keys) {
    std::erase_if(after, [&](const SourceValue& entry) { return written.contains(entry.key); });
    NewKeys keys;
    for (const SourceValue& old : before) {
        const auto same =
            std::ranges::find(after, node_of(old).text, [](const SourceValue& entry) { return node_of(entry).text; });
        if (!after_keys.contains(old.key) && same != after.end()) {
            keys.emplace_back(old.key, same->key);
            after.erase(same);
        }
    }
    return keys;
}

/// Changes the keys in the text and in both maps.
void change_keys(Entries& written, Entries& before, const NewKeys& keys) {
    for (const auto& [old, key] : keys) {
        if (!written.contains(old)) {
            continue;
        }
        for (Entries* entries : {&written, &before}) {
            (*entries)[key] = std::move(entries->extract(old).mapped());
        }
        for (const Occurrence& occurrence : written[key].occurrences) {
            KeyPart& part = occurrence.node->keys[occurrence.keys - 1];
            part = {key, toml_key(key), part.before};
        }
    }
}

bool is_text(const SourceValue& value) {
    return node_of(value).text.starts_with('"');
}

/// Whether a range went from numbers to durations or back. Its 0 is then another value, though written the same.
bool changed_unit(const std::vector<SourceValue>& before, const std::vector<SourceValue>& after) {
    return !before.empty() && !after.empty() &&
           std::any_of(before.begin(), before.end(), is_text) != std::any_of(after.begin(), after.end(), is_text);
}

/// A key that is the same before and after, but not in the file, is a default that a migration spelled out.
bool is_unchanged(const SourceValue& entry, const Entries& before) {
    const auto found = before.find(entry.key);
    return found != before.end() && print(inline_node(found->second)) == print(inline_node(entry));
}

/// Each function takes one value three times: as the file has it, and as `to_toml` writes it before and after the edit.
class Patcher {
public:
    explicit Patcher(std::string_view line_end) : line_end_(line_end) {}

    void patch_table(const SourceValue& written, const SourceValue& before, const SourceValue& after,
                     const Scope& scope) const {
        const std::vector<SourceValue> wanted = children(after);
        if (wanted.empty() && own_occurrence(written) == nullptr) {
            make_empty(written);
            return;
        }
        Entries present = by_key(children(written));
        Entries old = by_key(children(before));
        const Entries wanted_keys = by_key(wanted);
        if (scope.has_declarations()) {
            change_keys(present, old, renamed_tables(children(before), wanted, present, wanted_keys));
        } else if (scope.has_names(after.key)) {
            change_keys(present, old, renamed_values(children(before), wanted, present, wanted_keys));
        }
        // New entries are inserted beside the old ones, so nothing may be removed before they are in.
        std::vector<SourceValue> patched;
        std::vector<std::pair<std::size_t, const SourceValue*>> kept;
        for (const SourceValue& entry : wanted) {
            const auto found = present.find(entry.key);
            if (found != present.end() &&
                (found->second.kind == ValueKind::table) == (entry.kind == ValueKind::table)) {
                kept.emplace_back(patched.size(), &entry);
                patched.push_back(std::move(present.extract(found).mapped()));
            } else if (found != present.end() || !is_unchanged(entry, old)) {
                patched.push_back(add_entry(written, patched, entry, line_end_));
            }
        }
        const bool resets = scope.resets(wanted_keys);
        for (const auto& [key, entry] : present) {
            if (old.contains(key) || wanted_keys.contains(key) || no_longer_fits(key, wanted_keys) ||
                (resets && is_resettable(BehaviorSpec{}, key))) {
                drop_entry(entry, scope.is_behavior() && !resets);
            }
        }
        for (const auto& [i, entry] : kept) {
            // `to_toml` leaves out a default that the file spells out.
            const auto found = old.find(entry->key);
            patch(patched[i], found != old.end() ? found->second : patched[i], *entry, scope.inside(entry->key));
        }
    }

private:
    void patch(const SourceValue& written, const SourceValue& before, const SourceValue& after,
               const Scope& scope) const {
        if (print(inline_node(before)) == print(inline_node(after))) {
            return;
        }
        if (after.kind == ValueKind::table) {
            patch_table(written, before, after, scope);
        } else if (after.kind == ValueKind::list && before.kind == after.kind && written.kind == after.kind) {
            patch_list(written, before, after, scope);
        } else {
            set_value(node_of(written), inline_node(after));
        }
    }

    void patch_list(const SourceValue& written, const SourceValue& before, const SourceValue& after,
                    const Scope& scope) const {
        const std::vector<SourceValue> present = children(written);
        const std::vector<SourceValue> old = children(before);
        const std::vector<SourceValue> wanted = children(after);
        if (changed_unit(old, wanted) || (present.empty() && node_of(written).text.empty())) {
            set_value(node_of(written), inline_node(after));
            return;
        }
        const std::vector<ItemOrigin> origins = find_origins(old, wanted);
        std::vector<SourceValue> patched;
        std::vector<bool> stays(present.size());
        for (std::size_t i = 0; i < wanted.size(); ++i) {
            const auto [how, item] = origins[i];
            const SourceValue* previous = patched.empty() ? nullptr : &patched.back();
            if (how == How::stayed) {
                stays[item] = true;
                patched.push_back(present[item]);
            } else if (how == How::added) {
                patched.push_back(add_item(written, previous, wanted[i], line_end_));
            } else {
                patched.push_back(repeat_item(written, previous, present[item], how == How::moved, line_end_));
            }
        }
        for (std::size_t i = 0; i < present.size(); ++i) {
            if (!stays[i]) {
                remove(present[i], Comments::remove);
            }
        }
        for (std::size_t i = 0; i < wanted.size(); ++i) {
            if (origins[i].how != How::added) {
                patch(patched[i], old[origins[i].item], wanted[i], scope.inside({}));
            }
        }
    }

    std::string_view line_end_;
};

SyntaxNode scan_with_line_ends(std::string_view text, std::string_view line_end) {
    std::string converted;
    for (const char character : text) {
        converted += character == '\n' ? line_end : std::string_view{&character, 1};
    }
    return scan_syntax(converted);
}

} // namespace

std::string patch_text(std::string text, std::string_view before, std::string_view after) {
    const std::string_view first_line = std::string_view{text}.substr(0, text.find('\n'));
    const std::string_view line_end = first_line.ends_with('\r') ? "\r\n" : "\n";
    const bool open_ended = !text.ends_with('\n');
    text += open_ended ? line_end : "";

    SyntaxNode file = scan_syntax(text);
    SyntaxNode old_file = scan_with_line_ends(before, line_end);
    SyntaxNode new_file = scan_with_line_ends(after, line_end);
    Patcher{line_end}.patch_table(top_table(file), top_table(old_file), top_table(new_file), {});

    text = print(file);
    if (open_ended && text.ends_with('\n')) {
        text.resize(text.size() - (text.ends_with("\r\n") ? 2 : 1));
    }
    return text;
}

} // namespace reckon::detail
