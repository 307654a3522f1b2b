#include "definition/cascades.hpp"

#include "definition/spec_location.hpp"

#include <algorithm>
#include <initializer_list>

namespace reckon::detail {
namespace {

/// Empty for an index into a list, or past the end.
std::string_view key_at(const SpecPath& path, std::size_t step) {
    const auto* key = step < path.size() ? std::get_if<std::string>(&path[step]) : nullptr;
    return key != nullptr ? std::string_view{*key} : std::string_view{};
}

bool is_one_of(std::string_view key, std::initializer_list<std::string_view> keys) {
    return std::find(keys.begin(), keys.end(), key) != keys.end();
}

SpecPath prefix_of(const SpecPath& path, std::size_t steps) {
    return {path.begin(), path.begin() + static_cast<std::ptrdiff_t>(steps)};
}

/// How many steps of the path lead to a consideration; 0 if it is not in one.
std::size_t consideration_steps(const SpecPath& path) {
    if (key_at(path, 0) == "considerations" && path.size() >= 2) {
        return 2;
    }
    return is_one_of(key_at(path, 0), {"behavior", "templates"}) && key_at(path, 2) == "considerations" &&
                   path.size() >= 4
               ? 4
               : 0;
}

/// The kinds of name whose declarations were not all read. An "unknown name" error of such a kind may be false.
struct UnreadDeclarations {
    bool sets = false;
    bool inputs = false;
    bool groups = false;
    bool target_inputs = false;
    bool shared = false;
    bool priorities = false;
    bool behaviors = false;
    bool ranks = false; ///< An unread rank may have freed the rank that a preset's priority holds.

    void add(const SpecPath& unread) {
        const std::string_view top = key_at(unread, 0);
        const bool whole = unread.size() == 1;
        sets |= top == "sets";
        inputs |= top == "inputs" && whole;
        groups |= top == "targets" && whole;
        target_inputs |= top == "targets" && unread.size() <= 2;
        shared |= top == "considerations" && whole;
        priorities |= top == "preset" || (top == "priorities" && whole);
        ranks |= top == "priorities" && key_at(unread, 2) == "rank";
        behaviors |= top == "behavior" && (unread.size() <= 2 || is_one_of(key_at(unread, 2), {"name", "type"}));
    }
};

class CascadeFilter {
public:
    CascadeFilter(const std::set<SpecPath>& unread, const TomlNode& document) : unread_(&unread), document_(&document) {
        for (const SpecPath& path : unread) {
            unread_names_.add(path);
            const std::size_t steps = consideration_steps(path);
            if (steps != 0 && !is_one_of(key_at(path, steps), {"name", "note"})) {
                incomplete_.insert(prefix_of(path, steps));
            }
        }
    }

    bool is_cascade(const SpecPath& path) const {
        for (std::size_t steps = 1; steps <= path.size(); ++steps) {
            if (unread_->contains(prefix_of(path, steps))) {
                return true;
            }
        }
        if (const std::size_t steps = consideration_steps(path); steps != 0) {
            return in_consideration(path, key_at(path, steps));
        }
        if (key_at(path, 0) == "priorities" && path.size() >= 2) {
            return in_priority(path, key_at(path, 2));
        }
        return key_at(path, 0) == "behavior" && path.size() >= 2 && in_behavior(path, key_at(path, 2));
    }

private:
    // In these three, an error at the table itself, with no key, says that a key is missing.

    bool in_consideration(const SpecPath& path, std::string_view key) const {
        if (key.empty()) {
            return incomplete_.contains(path);
        }
        if (key == "input") {
            const bool own = written_name(path).find('.') == std::string_view::npos;
            return own ? unread_names_.inputs : has_unread_targets(path);
        }
        if (key == "use") {
            const SpecPath shared{"considerations", std::string{written_name(path)}};
            return find_location(*document_, shared).depth == shared.size() ? has_unread_targets(path)
                                                                            : unread_names_.shared;
        }
        return (key == "of" && unread_names_.behaviors) ||
               (is_one_of(key, {"equals", "above", "below", "at_least", "at_most"}) && unread_names_.inputs);
    }

    bool in_priority(const SpecPath& path, std::string_view key) const {
        if (key.empty()) {
            return unread_names_.priorities || is_unread(path, "rank");
        }
        if (key == "rank") {
            return unread_names_.ranks && find_entry(*document_, "preset") != nullptr;
        }
        return (is_one_of(key, {"excludes", "allows", "overrides"}) && unread_names_.priorities) ||
               (key == "requires" && unread_names_.shared);
    }

    bool in_behavior(const SpecPath& path, std::string_view key) const {
        if (key.empty()) {
            return is_unread(path, "priority");
        }
        return (key == "priority" && unread_names_.priorities) || (key == "set" && unread_names_.sets) ||
               (key == "targets" && unread_names_.groups);
    }

    bool has_unread_targets(const SpecPath& path) const {
        return unread_names_.target_inputs || is_unread(path, "targets");
    }

    /// Whether this key is unread in the behavior or priority that the path leads through.
    bool is_unread(const SpecPath& path, const char* key) const { return unread_->contains({path[0], path[1], key}); }

    std::string_view written_name(const SpecPath& path) const {
        const auto* name = std::get_if<std::string>(&find_location(*document_, path).node->value);
        return name != nullptr ? std::string_view{*name} : std::string_view{};
    }

    const std::set<SpecPath>* unread_;
    const TomlNode* document_;
    std::set<SpecPath> incomplete_; ///< Considerations with an unread key.
    UnreadDeclarations unread_names_;
};

} // namespace

void remove_cascades(std::vector<Error>& errors, const std::set<SpecPath>& unread, const TomlNode& document) {
    const CascadeFilter filter{unread, document};
    std::erase_if(errors, [&](const Error& error) { return filter.is_cascade(error.path); });
}

} // namespace reckon::detail
