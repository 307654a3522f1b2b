#include "match/find_panel.hpp"

#include "widgets.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace reckon::ui {
namespace {

constexpr std::string_view find_job = "Searching";

bool has_find_words(const std::string& words) {
    return words.find_first_not_of(' ') != std::string::npos;
}

/// Searches to try, in the names of what is open, and what each finds.
std::vector<std::pair<std::string, std::string_view>> example_searches(Session& session) {
    const DefinitionSpec& spec = session.document()->definition()->resolved();
    const std::string behavior = spec.behaviors.empty() ? "any" : spec.behaviors.front().name;
    std::vector<std::pair<std::string, std::string_view>> examples{
        {behavior, "each run of a behavior or a type"},
        {behavior + " stops", "each stop, and its reason"},
        {"failed timed_out", "stops for these reasons"},
    };
    if (const std::optional<BotId> bot = session.bot()) {
        examples.emplace_back(session.name_of(*bot) + " starts", "all that one bot starts");
    }
    const auto is_number = [](const InputSpec& input) {
        return input.type == InputType::number && input.values.empty();
    };
    if (const auto input = std::ranges::find_if(spec.inputs, is_number); input != spec.inputs.end()) {
        examples.emplace_back("if " + input->name + " < 1", "where a formula holds");
    }
    if (!spec.rules.empty()) {
        examples.emplace_back("breaks", "broken rules");
    }
    if (const auto marks = session.recording()->marks(); !marks.empty()) {
        examples.emplace_back("marks", "the host's events");
        examples.emplace_back("2s before " + marks.front().name, "what led to one");
    }
    return examples;
}

} // namespace

void FindPanel::update(Session& session) {
    const bool is_another = std::exchange(source_version_, session.source_version()) != session.source_version();
    if (is_another || (searched_ && !has_find_words(words_))) {
        session.jobs().cancel(find_job);
        searched_.reset();
        goes_to_next_ = false;
        show({});
    }
}

void FindPanel::show(FindAnswer answer) {
    results.set_rows(std::exchange(answer.rows, {}));
    answer_ = std::move(answer);
}

void FindPanel::search_if_due(Session& session) {
    const DefinitionPtr& definition = session.document()->definition();
    const std::tuple key{words_, definition, session.recording_version()};
    if (std::exchange(searched_, key) == key) {
        return;
    }
    session.jobs().start(
        find_job,
        [words = words_, recording = session.lend_recording(), renames = session.renames(),
         definition](Progress& progress) {
            return answer_find_query(words, *renames->with_new_names(recording, progress), definition, progress);
        },
        [this, words = words_](FindAnswer answer) {
            if (std::exchange(answered_, words) != words) {
                results.set_rows({});
                ++list_id_;
            }
            show(std::move(answer));
        });
}

void FindPanel::draw(Session& session) {
    update(session);
    if (session.recording() == nullptr) {
        takes_focus_ = false;
        empty_state("There is nothing to search.", "Open a recording or a scenario, or connect to a server.");
        return;
    }
    draw_field(session);
    if (!has_find_words(words_)) {
        draw_examples(session);
        return;
    }
    search_if_due(session);
    const bool is_searching = session.jobs().progress(find_job).has_value();
    if (!is_searching && std::exchange(goes_to_next_, false)) {
        results.step(session, true);
    }
    if (is_searching && (answered_ != words_ || (answer_.summary.empty() && answer_.error.empty()))) {
        text("Searching...", color::dim);
    } else if (!answer_.error.empty()) {
        wrapped(answer_.error, color::bad);
    } else {
        wrapped(answer_.summary, color::dim);
        for (const std::string& warning : answer_.warnings) {
            wrapped(warning, color::notice);
        }
    }
    const IdScope id{list_id_};
    results.draw(session);
}

void FindPanel::draw_field(Session& session) {
    if (std::exchange(takes_focus_, false)) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(-1);
    goes_to_next_ = input_text("Find words", words_, "A behavior, bot, rule, mark or formula",
                               ImGuiInputTextFlags_EnterReturnsTrue) ||
                    goes_to_next_;
    if (ImGui::IsItemActive()) {
        goes_to_next_ = pressed(Key::down, true) || goes_to_next_;
        if (pressed(Key::up, true)) {
            results.step(session, false);
        }
    }
    goes_to_next_ = goes_to_next_ && has_find_words(words_);
}

void FindPanel::draw_examples(Session& session) {
    wrapped("Type a name, or part of one, to find its moments in the whole recording. Or click an example.",
            color::dim);
    ImGui::Spacing();
    const float column = ImGui::GetContentRegionAvail().x * 0.42F;
    for (const auto& [words, meaning] : example_searches(session)) {
        const ImVec2 position = ImGui::GetCursorScreenPos();
        if (blank_row("example " + words, false)) {
            words_ = words;
        }
        text_at(position, words, color::good, column - em(0.5F));
        text_at(plus(position, {column, 0}), meaning, color::dim, last_item().high.x - position.x - column);
    }
    ImGui::Spacing();
    wrapped(
        "They combine, and a formula comes last. Narrow a search with \"on\" and a target, or with \"from 1:30\" and "
        "\"to 2:00\".",
        color::dim);
}

} // namespace reckon::ui
