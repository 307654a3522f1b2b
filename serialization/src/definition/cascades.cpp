#include "definition/cascades.hpp"

#include "definition/spec_place.hpp"

#include <algorithm>
#include <initializer_list>

namespace reckon::detail {
namespace {

/// Empty for a list position, or past the end.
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
    return key_at(path, 0) == "behavior" && key_at(path, 2) == "considerations" && path.size() >= 4 ? 4 : 0;
}

/// The kinds of name that the file may have meant to declare more of than the spec has.
struct Doubts {
    bool sets = false;
    bool inputs = false;
    bool groups = false;
    bool target_inputs = false;
    bool shared = false;
    bool priorities = false;
    bool behaviors = false;
    bool ranks = false; ///< A priority of the preset may have been meant to give up its rank.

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

class Cascades {
public:
    Cascades(const std::set<SpecPath>& unread, const TomlNode& document) : unread_(&unread), document_(&document) {
        for (const SpecPath& path : unread) {
            doubts_.add(path);
            const std::size_t steps = consideration_steps(path);
            if (steps != 0 && !is_one_of(key_at(path, steps), {"name", "note"})) {
                incomplete_.insert(prefix_of(path, steps));
            }
        }
    }

    bool includes(const SpecPath& path) const {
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
            return own ? doubts_.inputs : targets_in_doubt(path);
        }
        if (key == "use") {
            const SpecPath shared{"considerations", std::string{written_name(path)}};
            return find_place(*document_, shared).depth == shared.size() ? targets_in_doubt(path) : doubts_.shared;
        }
        return (key == "of" && doubts_.behaviors) ||
               (is_one_of(key, {"equals", "above", "below", "at_least", "at_most"}) && doubts_.inputs);
    }

    bool in_priority(const SpecPath& path, std::string_view key) const {
        if (key.empty()) {
            return doubts_.priorities || lacks(path, "rank");
        }
        if (key == "rank") {
            return doubts_.ranks && find_entry(*document_, "preset") != nullptr;
        }
        return (is_one_of(key, {"excludes", "allows", "overrides"}) && doubts_.priorities) ||
               (key == "requires" && doubts_.shared);
    }

    bool in_behavior(const SpecPath& path, std::string_view key) const {
        if (key.empty()) {
            return lacks(path, "priority");
        }
        return (key == "priority" && doubts_.priorities) || (key == "set" && doubts_.sets) ||
               (key == "targets" && doubts_.groups);
    }

    bool targets_in_doubt(const SpecPath& path) const { return doubts_.target_inputs || lacks(path, "targets"); }

    /// Whether this key is unread in the behavior or priority that the path leads through.
    bool lacks(const SpecPath& path, const char* key) const { return unread_->contains({path[0], path[1], key}); }

    std::string_view written_name(const SpecPath& path) const {
        const auto* name = std::get_if<std::string>(&find_place(*document_, path).node->value);
        return name != nullptr ? std::string_view{*name} : std::string_view{};
    }

    const std::set<SpecPath>* unread_;
    const TomlNode* document_;
    std::set<SpecPath> incomplete_; ///< Considerations with an unread key.
    Doubts doubts_;
};

} // namespace

void remove_cascades(std::vector<Error>& errors, const std::set<SpecPath>& unread, const TomlNode& document) {
    const Cascades cascades{unread, document};
    std::erase_if(errors, [&](const Error& error) { return cascades.includes(error.path); });
}

} // namespace reckon::detail
