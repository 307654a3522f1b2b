#include <reckon/definition.hpp>
#include <reckon/internal/program.hpp>
#include <reckon/internal/text.hpp>
#include <reckon/types/thought.hpp>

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
    return question.input
               ? handle_text(definition, question.input)
               : handle_text(definition, question.target_input) + " on target " + std::to_string(question.target);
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

} // namespace

std::string_view to_string(Refusal refusal) noexcept {
    constexpr std::array<std::string_view, 7> sentences{
        "the think was not refused",
        "the senses and the brain have different definitions; swap in an edited one with reload() or replace()",
        "the senses were given a default handle, or one of another group or an unrelated definition; load an edited "
        "definition from the previous one to keep its handles",
        R"(an input was not set; set it after each clear(), or give it a "default")",
        R"(an input that "equals" reads was given a whole number that a float would change; compare it in the host)",
        "the decision needs a lazy input; give think() a function that answers it, or set it in the senses",
        "the workspace is in use by the think that made this call; give the callback a workspace of its own"};
    return detail::word_for(refusal, sentences);
}

std::string describe_refusal(const Thought& thought, const Definition& definition) {
    if (thought.refusal == Refusal::unset_input) {
        return question_text(definition, thought.unanswered) + R"( was not set; set it, or give it a "default")";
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
        } else {
            return foreign_text(definition, handle);
        }
    };
    return std::visit(describe, thought.bad_handle);
}

} // namespace reckon
