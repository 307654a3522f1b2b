#include "edit/merge_spec.hpp"

#include <reckon/definition_file.hpp>

#include "definition/parse_spec.hpp"
#include "definition/read_spec.hpp"
#include "definition/toml_text.hpp"
#include "edit/origins.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

namespace reckon::detail {
namespace {

/// One value as the three specs have it. Null where one lacks it.
struct Versions {
    const SourceValue* base = nullptr;
    const SourceValue* mine = nullptr;
    const SourceValue* theirs = nullptr;

    [[nodiscard]] std::array<const SourceValue*, 3> all() const { return {base, mine, theirs}; }
};

/// Empty for a value that is absent, here and in all that follows.
std::string inline_text(const SourceValue* value) {
    return value != nullptr ? print(inline_node(*value)) : "";
}

std::vector<SourceValue> children_if_any(const SourceValue* value) {
    return value != nullptr ? children(*value) : std::vector<SourceValue>{};
}

std::string entry_text(const SourceValue* table, std::string_view key) {
    for (const SourceValue& entry : children_if_any(table)) {
        if (entry.key == key) {
            return inline_text(&entry);
        }
    }
    return {};
}

/// What a consideration's other keys mean depends on these, so a change of one collides with any other change to it.
std::string rule_kind(const SourceValue* table) {
    return fmt::format("{} {} {} {} {}", entry_text(table, "use"), entry_text(table, "input"),
                       entry_text(table, "curve"), entry_text(table, "if").empty(), entry_text(table, "value").empty());
}

/// Whether it is a table of names, which is not written while it is empty. It merges by key even then.
bool is_table_of_names(const Versions& value, std::string_view outer, std::string_view key) {
    const auto all = value.all();
    const bool is_owned =
        outer.starts_with("behavior ") || outer.starts_with("templates > ") || outer.starts_with("kinds > ");
    return (outer.empty() ? !key.starts_with("behavior ") && !key.starts_with("rule ")
                          : is_owned && (key == "params" || key == "inputs" || key == "weights")) &&
           std::all_of(all.begin(), all.end(),
                       [](const SourceValue* one) { return one == nullptr || one->kind == ValueKind::table; });
}

bool merges_by_key(const Versions& value) {
    const auto all = value.all();
    const auto is_table = [](const SourceValue* one) { return one != nullptr && one->kind == ValueKind::table; };
    return std::all_of(all.begin(), all.end(), is_table) && rule_kind(value.mine) == rule_kind(value.theirs);
}

/// A list of tables is merged item by item. Any other list, such as a range or a curve's points, is one value.
bool merges_by_item(const Versions& value) {
    for (const SourceValue* one : value.all()) {
        const std::vector<SourceValue> items = children_if_any(one);
        if (one != nullptr && (one->kind != ValueKind::list || items.empty() || items[0].kind != ValueKind::table)) {
            return false;
        }
    }
    return true;
}

std::string location_within(const std::string& outer, const std::string& inner) {
    return outer.empty() ? inner : fmt::format("{} > {}", outer, inner);
}

/// The items of a list in all three specs. Each has one number: its index in the base, or a higher one if it is new.
class MatchedItems {
public:
    explicit MatchedItems(const Versions& list)
        : base_(children_if_any(list.base)), mine_(children_if_any(list.mine)), theirs_(children_if_any(list.theirs)) {
        for (const SourceValue& item : base_) {
            items.push_back({.base = &item});
        }
        my_order = match(mine_, &Versions::mine);
        their_order = match(theirs_, &Versions::theirs);
    }

    /// Those of this order that all three specs have.
    [[nodiscard]] std::vector<std::size_t> common(std::vector<std::size_t> order) const {
        std::erase_if(order, [&](std::size_t i) {
            return items[i].base == nullptr || items[i].mine == nullptr || items[i].theirs == nullptr;
        });
        return order;
    }

    /// `behavior "flee"`, or `consideration 2 ("health")` for one without a name.
    [[nodiscard]] std::string label(std::string noun, std::size_t number) const {
        const SourceValue* item = items[number].base != nullptr ? items[number].base : items[number].mine;
        noun.resize(noun.size() - (noun.ends_with('s') ? 1 : 0));
        if (const std::string name = entry_text(item, "name"); !name.empty()) {
            return fmt::format("{} {}", noun, name);
        }
        return fmt::format("{} {} ({}{}{}{})", noun, number + 1, entry_text(item, "input"), entry_text(item, "use"),
                           entry_text(item, "if"), entry_text(item, "value"));
    }

    std::vector<Versions> items;
    std::vector<std::size_t> my_order;
    std::vector<std::size_t> their_order;

private:
    std::vector<std::size_t> match(const std::vector<SourceValue>& side, const SourceValue* Versions::*version) {
        const std::vector<ItemOrigin> origins = find_origins(base_, side);
        std::vector<std::size_t> order;
        for (std::size_t i = 0; i < side.size(); ++i) {
            const bool is_old = origins[i].how == ItemOrigin::How::stayed || origins[i].how == ItemOrigin::How::moved;
            order.push_back(is_old ? origins[i].item : number_for_added(side[i], version));
            items[order.back()].*version = &side[i];
        }
        return order;
    }

    /// What both sides added is one item if it has the same name or, without a name, the same text.
    std::size_t number_for_added(const SourceValue& item, const SourceValue* Versions::*version) {
        const std::string name = entry_text(&item, "name");
        std::vector<std::size_t>& candidates = added_[name.empty() ? inline_text(&item) : name];
        for (const std::size_t candidate : candidates) {
            if (items[candidate].*version == nullptr) {
                return candidate;
            }
        }
        candidates.push_back(items.size());
        items.emplace_back();
        return candidates.back();
    }

    std::vector<SourceValue> base_;
    std::vector<SourceValue> mine_;
    std::vector<SourceValue> theirs_;
    std::map<std::string, std::vector<std::size_t>> added_;
};

/// `first`, with each number that only `second` has inserted after the one that it follows there.
std::vector<std::size_t> interleave(const std::vector<std::size_t>& first, const std::vector<std::size_t>& second) {
    std::map<std::size_t, std::vector<std::size_t>> followers;
    for (const std::size_t number : first) {
        followers[number] = {number};
    }
    std::vector<std::size_t> order;
    std::vector<std::size_t>* run = &order;
    for (const std::size_t number : second) {
        if (const auto found = followers.find(number); found != followers.end()) {
            run = &found->second;
        } else {
            run->push_back(number);
        }
    }
    for (const std::size_t number : first) {
        order.insert(order.end(), followers[number].begin(), followers[number].end());
    }
    return order;
}

class Merger {
public:
    explicit Merger(const ChooseSide& choose) : choose_(&choose) {}

    /// The table's `key = value` pairs, with this between them.
    [[nodiscard]] std::string merge_entries(const Versions& table, const std::string& location,
                                            std::string_view separator) const {
        const std::vector<SourceValue> base = children_if_any(table.base);
        const std::vector<SourceValue> mine = children_if_any(table.mine);
        const std::vector<SourceValue> theirs = children_if_any(table.theirs);
        std::map<std::string, Versions> entries;
        std::vector<std::string> keys;
        const auto gather = [&](const std::vector<SourceValue>& side, const SourceValue* Versions::*version) {
            for (const SourceValue& entry : side) {
                if (!entries.contains(entry.key)) {
                    keys.push_back(entry.key);
                }
                entries[entry.key].*version = &entry;
            }
        };
        gather(theirs, &Versions::theirs);
        gather(mine, &Versions::mine);
        gather(base, &Versions::base);
        std::string text;
        for (const std::string& key : keys) {
            if (const std::string value = merge(entries[key], location, key); !value.empty()) {
                text += text.empty() ? "" : separator;
                text += fmt::format("{} = {}", toml_key(key), value);
            }
        }
        return text;
    }

private:
    [[nodiscard]] std::string merge(const Versions& value, const std::string& outer, const std::string& name) const {
        const std::string base = inline_text(value.base);
        std::string mine = inline_text(value.mine);
        std::string theirs = inline_text(value.theirs);
        if (mine == base || mine == theirs) {
            return theirs;
        }
        if (theirs == base) {
            return mine;
        }
        if (is_table_of_names(value, outer, name) || merges_by_key(value)) {
            return fmt::format("{{ {} }}", merge_entries(value, location_within(outer, name), ", "));
        }
        if (merges_by_item(value)) {
            return merge_items(MatchedItems{value}, outer, name);
        }
        return (*choose_)({location_within(outer, name), mine, theirs}) == MergeSide::mine ? mine : theirs;
    }

    [[nodiscard]] std::string merge_items(const MatchedItems& list, const std::string& outer,
                                          const std::string& key) const {
        const std::vector<std::size_t> order = takes_my_order(list, outer, key)
                                                   ? interleave(list.my_order, list.their_order)
                                                   : interleave(list.their_order, list.my_order);
        std::string text;
        for (const std::size_t number : order) {
            const std::string item = merge(list.items[number], outer, list.label(key, number));
            text += item.empty() ? "" : item + ",\n";
        }
        return text.empty() ? "" : fmt::format("[\n{}]", text);
    }

    [[nodiscard]] bool takes_my_order(const MatchedItems& list, const std::string& outer,
                                      const std::string& key) const {
        const std::vector<std::size_t> mine = list.common(list.my_order);
        const std::vector<std::size_t> theirs = list.common(list.their_order);
        if (mine == theirs || std::is_sorted(mine.begin(), mine.end())) {
            return false;
        }
        const auto listed = [&](const std::vector<std::size_t>& order) {
            std::string text;
            for (const std::size_t number : order) {
                text += (text.empty() ? "" : ", ") + list.label(key, number);
            }
            return text;
        };
        return std::is_sorted(theirs.begin(), theirs.end()) ||
               (*choose_)({location_within(outer, "order"), listed(mine), listed(theirs)}) == MergeSide::mine;
    }

    const ChooseSide* choose_;
};

} // namespace

Result<DefinitionSpec> merge_specs(const DefinitionSpec& base, const DefinitionSpec& mine, const DefinitionSpec& theirs,
                                   const ChooseSide& choose) {
    if (mine == base || theirs == base) {
        return mine == base ? theirs : mine;
    }
    std::array files{scan_syntax(to_toml(base)), scan_syntax(to_toml(mine)), scan_syntax(to_toml(theirs))};
    const std::array tops{top_table(files[0]), top_table(files[1]), top_table(files[2])};
    const auto& [base_top, my_top, their_top] = tops;
    return read_unvalidated(Merger{choose}.merge_entries({&base_top, &my_top, &their_top}, {}, "\n"));
}

Result<DefinitionSpec> read_unvalidated(std::string_view text) {
    const Result<TomlNode> document = parse_document(text, "the edited definition");
    if (!document) {
        return document.errors();
    }
    Findings findings;
    DefinitionSpec spec = read_spec(document.value(), findings);
    if (findings.gave_up) {
        return findings.errors;
    }
    return spec;
}

} // namespace reckon::detail
