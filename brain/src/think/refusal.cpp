#include <reckon/definition.hpp>
#include <reckon/internal/program.hpp>
#include <reckon/internal/target_text.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/internal/typed_input.hpp>
#include <reckon/types/batch_events.hpp>
#include <reckon/types/thought.hpp>

#include <algorithm>
#include <array>

namespace reckon {
namespace {

using detail::quote;

constexpr std::string_view noun_of(InputId /*handle*/) {
    return "input";
}
constexpr std::string_view noun_of(GroupId /*handle*/) {
    return "group";
}
constexpr std::string_view noun_of(TargetInputId /*handle*/) {
    return "target input";
}
constexpr std::string_view noun_of(BehaviorId /*handle*/) {
    return "behavior";
}

/// `input "health"`, or `input "distance" of group "enemies"`. The definition knows the handle.
template <class Kind> std::string handle_text(const Definition& definition, Handle<Kind> handle) {
    const GroupId group = definition.program().names<Kind>().scope(handle);
    return group ? "input " + quote(definition.name(handle)) + " of group " + quote(definition.name(group))
                 : std::string{noun_of(handle)} + ' ' + quote(definition.name(handle));
}

std::string question_text(const Definition& definition, const Question& question) {
    return question.input ? handle_text(definition, question.input)
                          : handle_text(definition, question.target_input) + " on target " +
                                detail::target_text(definition, question.target_input, question.target);
}

template <class Kind> std::string foreign_text(const Definition& definition, Handle<Kind> handle) {
    const std::string noun{noun_of(handle)};
    if (!handle) {
        return "the senses were given a default " + noun + " handle, which names nothing; look it up first";
    }
    if (!definition.name(handle).empty()) {
        return handle_text(definition, handle) + " was set on a target of another group";
    }
    std::string subject = "the " + noun + " handle with slot " + std::to_string(handle.slot);
    for (const Handle<Kind> own : definition.program().names<Kind>().handles()) {
        subject = own.tag == handle.tag ? "the handle of " + handle_text(definition, own) : subject;
    }
    return subject +
           " is of an unrelated definition; load an edited definition from the previous one to keep its handles";
}

/// Null for any handle but that of an input in use.
template <class Kind> const InputSpec* spec_of(const Definition& definition, Handle<Kind> handle) {
    const auto index = definition.index(handle);
    if constexpr (std::is_same_v<Kind, InputKind>) {
        return index ? &definition.resolved().inputs[*index] : nullptr;
    }
    const auto group = definition.index(definition.program().names<Kind>().scope(handle));
    return index && group ? &definition.resolved().groups[*group].inputs[*index] : nullptr;
}

std::string type_hint(const InputSpec& input) {
    if (detail::is_derived(input)) {
        return R"( was set, but it is derived from its "value"; do not set it)";
    }
    const std::string cause = " was given something other than " + detail::type_text(input.type, input.values);
    if (input.type == InputType::duration) {
        return cause + "; give it a std::chrono duration, such as 200ms";
    }
    if (input.type == InputType::id) {
        return cause + "; give it an integer, or std::nullopt for none";
    }
    return cause + (input.values.empty() ? R"(; for a duration, an id or a name, declare its "type" or its "values")"
                                         : "; give it the name, or its position from 0");
}

std::string positions_text(const Definition& definition, std::size_t group) {
    const GroupSpec& spec = definition.resolved().groups[group];
    return "add_positions was given " + (spec.positions
                                             ? "a center for group " + quote(spec.name) +
                                                   " that is not finite, or is too far from the origin for its spacing"
                                             : "the group " + quote(spec.name) + R"(, which has no "positions")");
}

bool is_trait(const Definition& definition, InputId input) {
    const std::vector<KindSpec>& kinds = definition.resolved().kinds;
    const std::string name{definition.name(input)};
    return std::any_of(kinds.begin(), kinds.end(), [&](const KindSpec& kind) { return kind.inputs.contains(name); });
}

} // namespace

std::string_view to_string(Refusal refusal) noexcept {
    constexpr std::array<std::string_view, 8> sentences{
        "the think was not refused",
        "the senses and the brain have different definitions; swap in an edited one with reload() or replace()",
        "the senses were given a default handle, or one of another group or an unrelated definition; load an edited "
        "definition from the previous one to keep its handles",
        R"(an input was not set; set it after each clear(), or give it a "default")",
        R"(an input that "equals" reads was given a whole number that a float would change; compare it in the host)",
        "the decision needs a lazy input; give think() a function that answers it, or set it in the senses",
        "the workspace is in use by the think that made this call; give the callback a workspace of its own",
        "an input was given a value that its type does not take, or a derived input was set"};
    return detail::word_for(refusal, sentences);
}

std::string describe_refusal(const Thought& thought, const Definition& definition) {
    if (thought.refusal == Refusal::unset_input) {
        return question_text(definition, thought.unanswered) + " was not set; set it, " +
               (is_trait(definition, thought.unanswered.input) ? "give the bot a kind that has it, " : "") +
               R"(or give it a "default")";
    }
    if (thought.refusal == Refusal::unanswered) {
        return "the decision needs the lazy " + question_text(definition, thought.unanswered) +
               "; give think() a function that answers it, or set it in the senses";
    }
    const auto describe = [&]<class Held>(Held handle) -> std::string {
        if constexpr (std::is_same_v<Held, std::monostate>) {
            return std::string{to_string(thought.refusal)};
        } else if (thought.refusal == Refusal::rounded_input) {
            return detail::rounded_whole_text("the value of " + handle_text(definition, handle));
        } else if (thought.refusal == Refusal::wrong_type && std::is_same_v<Held, GroupId> &&
                   definition.index(handle)) {
            return positions_text(definition, *definition.index(handle));
        } else if (thought.refusal == Refusal::wrong_type && spec_of(definition, handle) != nullptr) {
            return handle_text(definition, handle) + type_hint(*spec_of(definition, handle));
        } else {
            return foreign_text(definition, handle);
        }
    };
    return std::visit(describe, thought.bad_handle);
}

std::string describe_refusal(const BatchRefusal& refusal, const Definition& definition) {
    if (refusal.refusal == Refusal::unanswered) {
        return "the decision needs the lazy " + question_text(definition, refusal.unanswered) +
               "; answer each of the batch's questions before you call think_many() again";
    }
    return describe_refusal(
        Thought{.refusal = refusal.refusal, .unanswered = refusal.unanswered, .bad_handle = refusal.bad_handle},
        definition);
}

} // namespace reckon
