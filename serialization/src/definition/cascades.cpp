#include "definition/cascades.hpp"

#include <reckon/internal/inheritance.hpp>
#include <reckon/limits.hpp>

#include "definition/spec_location.hpp"

#include <algorithm>
#include <initializer_list>
#include <utility>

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
    bool targets_of_behaviors = false;
    bool templates = false;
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
        templates |= top == "templates" && whole;
        targets_of_behaviors |= is_one_of(top, {"behavior", "templates"}) &&
                                (unread.size() <= 2 || is_one_of(key_at(unread, 2), {"targets", "extends"}));
        behaviors |= is_one_of(top, {"behavior", "templates"}) &&
                     (unread.size() <= 2 || is_one_of(key_at(unread, 2), {"name", "type", "steps", "extends"}));
    }

    [[nodiscard]] bool any_in_formulas() const { return inputs || target_inputs || priorities || behaviors; }
};

/// The inputs whose type or range was not read. Whatever reads one may seem to misuse it.
class DoubtfulInputs {
public:
    void add(const SpecPath& unread) {
        const std::size_t name = key_at(unread, 0) == "targets" ? 2 : 1;
        if (is_one_of(key_at(unread, 0), {"inputs", "targets"}) && unread.size() > name &&
            is_one_of(key_at(unread, name + 1), {"", "type", "values", "value", "range"})) {
            names_.emplace(key_at(unread, name));
        }
    }

    [[nodiscard]] bool contains(std::string_view name) const { return names_.contains(name); }

    /// Whether a name or a formula has one of them, or else a value of this table or list does.
    [[nodiscard]] bool are_in(const TomlNode& node) const {
        if (const auto* table = std::get_if<TomlTable>(&node.value)) {
            return table->size() <= most_keys && std::any_of(table->begin(), table->end(), [&](const TomlEntry& entry) {
                       return !is_one_of(entry.key, {"name", "note"}) && are_in_text(entry.node);
                   });
        }
        const auto* list = std::get_if<TomlList>(&node.value);
        return list != nullptr && list->size() == 2 ? are_in_text(list->front()) || are_in_text(list->back())
                                                    : are_in_text(node);
    }

private:
    static constexpr std::size_t most_keys = 32;

    [[nodiscard]] bool are_in_text(const TomlNode& node) const {
        const auto* text = std::get_if<std::string>(&node.value);
        if (names_.empty() || text == nullptr || text->size() > limits::formula_bytes) {
            return false;
        }
        // A name in backticks, or all of an `input`, may have any character but a dot.
        return has_part(*text, ".`") || has_part(*text, ". \t\r\n+-*/<>=!()[],");
    }

    [[nodiscard]] bool has_part(std::string_view text, std::string_view separators) const {
        while (!text.empty()) {
            const std::string_view part = text.substr(0, text.find_first_of(separators));
            if (contains(part)) {
                return true;
            }
            text.remove_prefix(std::min(part.size() + 1, text.size()));
        }
        return false;
    }

    std::set<std::string, std::less<>> names_;
};

bool is_timing(std::string_view key) {
    return is_one_of(key, {"cooldown", "target_cooldown", "retry_after", "commit", "max_run", "delay"});
}

class CascadeFilter {
public:
    CascadeFilter(const std::set<SpecPath>& unread, const TomlNode& document, const DefinitionSpec& spec)
        : unread_(&unread), document_(&document), spec_(&spec), templates_(spec.templates) {
        for (const SpecPath& path : unread) {
            unread_names_.add(path);
            doubtful_.add(path);
            const std::size_t steps = consideration_steps(path);
            if (steps != 0 && !is_one_of(key_at(path, steps), {"name", "note"})) {
                incomplete_.insert(prefix_of(path, steps));
            } else if (key_at(path, 0) == "targets" && key_at(path, 2) == "positions") {
                incomplete_.insert(prefix_of(path, 3));
            }
        }
        for (const BehaviorSpec& behavior : spec.behaviors) {
            if (!unread.empty() && !behavior.extends.empty() && inherits_unread(behavior, "targets")) {
                const std::vector<const BehaviorSpec*> chain = templates_.chain(behavior);
                without_targets_.insert(chain.begin(), chain.end());
            }
        }
    }

    bool is_cascade(const Error& error) const {
        const SpecPath& path = error.path;
        for (std::size_t steps = 1; steps <= path.size(); ++steps) {
            if (unread_->contains(prefix_of(path, steps))) {
                return true;
            }
        }
        const auto says = [&](std::string_view words) { return error.message.find(words) != std::string::npos; };
        if (error.offset && unread_names_.any_in_formulas() && (says("unknown ") || says("not a target group"))) {
            return true;
        }
        if (const std::size_t steps = consideration_steps(path); steps != 0) {
            return reads_doubtful(prefix_of(path, steps)) ||
                   (says(R"(has no "targets")") && has_unread_targets(path)) ||
                   in_consideration(path, key_at(path, steps));
        }
        const std::string_view top = path.size() >= 2 ? key_at(path, 0) : "";
        if (top == "priorities") {
            return in_priority(path, key_at(path, 2));
        }
        if (top == "rule") {
            return in_rule(path, key_at(path, 2));
        }
        if (top == "kinds") {
            return in_kind(key_at(path, 2), key_at(path, 3));
        }
        if (is_one_of(top, {"inputs", "targets"})) {
            return in_input(path, error.offset.has_value());
        }
        return is_one_of(top, {"behavior", "templates"}) && in_behavior(path, key_at(path, 2));
    }

private:
    bool in_input(const SpecPath& path, bool is_in_formula) const {
        if (path.size() >= 3 && incomplete_.contains(prefix_of(path, 3))) {
            return true;
        }
        return is_in_formula && (reads_doubtful(path) || doubtful_.contains(key_at(path, path.size() - 2)));
    }

    bool in_kind(std::string_view key, std::string_view name) const {
        return (key == "sets" && unread_names_.sets) || (key == "weights" && unread_names_.behaviors) ||
               (key == "inputs" && (unread_names_.inputs || doubtful_.contains(name)));
    }

    // In these four, an error at the table itself, with no key, says that a key is missing.

    bool in_rule(const SpecPath& path, std::string_view key) const {
        if (key.empty()) {
            return is_unread(path, "never") || is_unread(path, "always");
        }
        if (key == "if") {
            return unread_names_.targets_of_behaviors || reads_doubtful(path);
        }
        return is_one_of(key, {"never", "always"}) && unread_names_.behaviors;
    }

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
               (is_one_of(key, {"equals", "above", "below", "at_least", "at_most", "grace"}) && unread_names_.inputs);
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
        if (is_timing(key)) {
            return unread_names_.inputs || reads_doubtful(path);
        }
        return (key == "priority" && unread_names_.priorities) || (key == "set" && unread_names_.sets) ||
               (key == "targets" && unread_names_.groups) || (key == "extends" && unread_names_.templates) ||
               (key == "claim" && is_unread(path, "targets"));
    }

    bool reads_doubtful(const SpecPath& path) const { return doubtful_.are_in(*find_location(*document_, path).node); }

    bool has_unread_targets(const SpecPath& path) const {
        return unread_names_.target_inputs || is_unread(path, "targets") ||
               (key_at(path, 0) == "templates" && without_targets_.contains(templates_.find(key_at(path, 1))));
    }

    /// Whether this key is unread in the behavior, template or priority that the path leads through.
    bool is_unread(const SpecPath& path, const char* key) const {
        const auto* position = std::get_if<std::size_t>(&path[1]);
        return position != nullptr && key_at(path, 0) == "behavior" && *position < spec_->behaviors.size()
                   ? inherits_unread(spec_->behaviors[*position], key)
                   : unread_->contains({path[0], path[1], key});
    }

    /// Whether the behavior or one of its templates has this key unread, or may have it from a template that is.
    bool inherits_unread(const BehaviorSpec& behavior, const char* key) const {
        const std::vector<const BehaviorSpec*> chain = templates_.chain(behavior);
        return std::any_of(chain.begin(), chain.end(), [&](const BehaviorSpec* link) {
            const SpecPath owner = link == &behavior
                                       ? SpecPath{"behavior", static_cast<std::size_t>(link - spec_->behaviors.data())}
                                       : SpecPath{"templates", link->name};
            return unread_->contains(owner) || unread_->contains({owner[0], owner[1], key}) ||
                   unread_->contains({owner[0], owner[1], "extends"});
        });
    }

    std::string_view written_name(const SpecPath& path) const {
        const auto* name = std::get_if<std::string>(&find_location(*document_, path).node->value);
        return name != nullptr ? std::string_view{*name} : std::string_view{};
    }

    const std::set<SpecPath>* unread_;
    const TomlNode* document_;
    const DefinitionSpec* spec_;
    Ancestry<BehaviorSpec> templates_;
    std::set<SpecPath> incomplete_;                 ///< Considerations and `positions` with an unread key.
    std::set<const BehaviorSpec*> without_targets_; ///< All that a behavior extends whose `targets` is unread.
    UnreadDeclarations unread_names_;
    DoubtfulInputs doubtful_;
};

} // namespace

void remove_cascades(std::vector<Error>& errors, const std::set<SpecPath>& unread, const TomlNode& document,
                     const DefinitionSpec& spec) {
    if (errors.empty()) {
        return;
    }
    const CascadeFilter filter{unread, document, spec};
    std::set<SpecPath> in_templates;
    std::vector<Error> causes;
    for (Error& error : errors) {
        if (!filter.is_cascade(error) &&
            (key_at(error.path, 0) != "templates" || in_templates.insert(error.path).second)) {
            causes.push_back(std::move(error));
        }
    }
    errors = std::move(causes);
}

} // namespace reckon::detail
