#include "shell/unsaved_guard.hpp"

#include "panels/wording.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace reckon::ui {

void UnsavedGuard::ask_about_streams(Request request) {
    for (const Capture& capture : session_.unsaved_captures()) {
        const bool is_lost = capture.on_screen ? request.losses.source : request.losses.earlier_streams;
        if (!is_lost || std::count(request.answered.begin(), request.answered.end(), capture.number) > 0) {
            continue;
        }
        request.answered.push_back(capture.number);
        const Action go_on = [this, request] { ask_about_streams(request); };
        const Recording& thinks = *capture.recording;
        dialogs_.ask(
            {capture.on_screen ? "Save the stream first?" : "Save an earlier stream first?",
             fmt::format("What came from {} is not saved: {}, {} to {}.", capture.name,
                         count_text(thinks.thinks(), "think"), time_text(thinks.first_time()),
                         time_text(thinks.last_time())),
             {{"Save stream...", [this, number = capture.number, go_on] { saver_.save_capture(number, go_on); }},
              {"Discard stream", go_on}}});
        return;
    }
    ask_about_edits(request);
}

void UnsavedGuard::ask_about_edits(const Request& request) {
    const DefinitionDocument* document = session_.document();
    const Action go_on = [this, request] { ask_about_push(request); };
    if (!request.losses.document || document == nullptr || !document->dirty()) {
        go_on();
        return;
    }
    dialogs_.ask({"Save your edits first?",
                  fmt::format("There are unsaved edits to {}.", document_name(*document)),
                  {{"Save edits", [this, go_on] { saver_.save(go_on); }}, {"Discard edits", go_on}}});
}

void UnsavedGuard::ask_about_push(const Request& request) {
    const Action finish = [this, request] {
        for (const std::uint64_t number : request.answered) {
            session_.release_capture(number);
        }
        request.action();
    };
    if (request.losses.source && remote_) {
        remote_->leave(finish);
    } else {
        finish();
    }
}

} // namespace reckon::ui
