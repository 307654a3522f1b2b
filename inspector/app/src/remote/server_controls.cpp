// What the user sees of a LinkedServer: its menu, its dialog and its bar.

#include "panels/wording.hpp"
#include "remote/linked_server.hpp"
#include "shell/panes.hpp"
#include "widgets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace reckon::ui {
namespace {

/// The inside of the dialog.
struct AddressForm {
    LinkedServer* server;
    std::string address;
    bool has_usual_token;
    std::string token{};
    std::string problem{};
    bool is_new = true;

    std::optional<Action> operator()() {
        wrapped("Connect to a server", color::notice);
        wrapped("Its host must have opened a link. The connection is encrypted.", color::dim);
        if (std::exchange(is_new, false)) {
            ImGui::SetKeyboardFocusHere();
        }
        ImGui::SetNextItemWidth(-1);
        bool confirmed = input_text("Address", address, "HOST:PORT, or a PORT on this machine",
                                    ImGuiInputTextFlags_EnterReturnsTrue);
        ImGui::SetNextItemWidth(-1);
        confirmed |= input_text("Token", token,
                                has_usual_token ? "A token, if not the one that the inspector was started with"
                                                : "The token, unless the server runs as you and sets none",
                                ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_Password);
        if (!problem.empty()) {
            wrapped(problem, color::bad);
        }
        confirmed |= button("Connect");
        ImGui::SameLine();
        if (button("Cancel") || pressed(Key::escape)) {
            return Action{};
        }
        if (!confirmed) {
            return std::nullopt;
        }
        const Result<LinkAddress> parsed = parse_link_address(address);
        if (!parsed) {
            problem = to_string(parsed.errors());
            return std::nullopt;
        }
        return [to = server, chosen = parsed.value(), secret = token] {
            to->leave([to, chosen, secret] { to->connect(chosen, secret); });
        };
    }
};

} // namespace

void LinkedServer::ask_for_address() {
    shell_.dialogs.show(AddressForm{this, address_, !usual_token_.empty()});
}

void LinkedServer::leave(const Action& then) {
    const Action go = [this, then] {
        disconnect();
        if (then) {
            then();
        }
    };
    if (!runs_a_push()) {
        go();
        return;
    }
    if (!is_connected()) {
        shell_.dialogs.ask({fmt::format("Your push may still be running on {}.", address_),
                            fmt::format("There is no connection to revert it with: {}.", trouble()),
                            {{"Leave it running", go}}});
        return;
    }
    const Action revert_first = [this, go] {
        revert();
        shell_.dialogs.show([this, go] { return await_revert(go); });
    };
    shell_.dialogs.ask({fmt::format("Your push is still running on {}.", address_),
                        "Its bots keep the pushed definition until someone reverts it, or the server restarts.",
                        {{"Revert it", revert_first}, {"Leave it running", go}}});
}

std::optional<Action> LinkedServer::await_revert(const Action& then) {
    wrapped(fmt::format("Waiting for {} to revert...", address_), color::notice);
    if (button("Cancel") || pressed(Key::escape) || !connection_ || !connection_->edit) {
        return Action{};
    }
    // A refusal is shown with the other errors, and the user stays.
    const std::optional<Result<>>& verdict = connection_->edit->verdict;
    return verdict ? std::optional{*verdict ? then : Action{}} : std::nullopt;
}

void LinkedServer::add_commands(std::vector<Command>& all) {
    const auto add = [&](const char* label, std::optional<Shortcut> shortcut, bool enabled, Action action) -> Command& {
        return all.emplace_back(Command{"Server", label, shortcut, enabled, std::move(action)});
    };
    add("Connect...", Shortcut{Key{'K'}, true}, true, [this] { ask_for_address(); });
    add("Disconnect", {}, in_use(), [this] { leave({}); });
    add("Push", Shortcut{Key{'P'}, true}, why_no_push().empty(), [this] { push(); }).starts_group = true;
    add("Revert", Shortcut{Key{'P'}, true, true}, why_no_revert().empty(), [this] { revert(); });
    add("Take the server's definition", {}, in_use() && differs(), [this] { take_servers_definition(); });
    add("Save the stream...", {}, in_use() && connection_->streams, [this] {
        shell_.saver.save_recording();
    }).starts_group = true;
}

LinkedServer::Status LinkedServer::connection_status() const {
    const Connection& connection = *connection_;
    switch (connection.client.state()) {
    case LinkState::connecting:
        return {fmt::format("Connecting to {}...", address_), color::notice};
    case LinkState::retrying:
        return {fmt::format("{} {}: {}. Trying again...", connection.streams ? "Lost" : "Cannot reach", address_,
                            trouble()),
                color::notice};
    case LinkState::refused:
        return {fmt::format("Refused by {}: {}", address_, trouble()), color::bad};
    case LinkState::connected:
        break;
    }
    const std::optional<std::size_t> bots = connection.bots.count();
    return {fmt::format("Connected to {}{}", address_,
                        bots ? fmt::format(", watching {} of {}", connection.watched.size(), count_text(*bots, "bot"))
                             : ""),
            color::good};
}

LinkedServer::Status LinkedServer::edit_status() const {
    const Connection& connection = *connection_;
    const DefinitionDocument* document = shell_.session.document();
    if (!is_connected() || !connection.definition) {
        return {document != nullptr && document->dirty() ? "Your edits are kept." : "", color::dim};
    }
    if (!connection.client.may_edit()) {
        return {"Push is off: the server is read-only. Edits are only previewed.", color::dim};
    }
    const std::optional<Edit>& edit = connection.edit;
    if (edit && !edit->verdict) {
        return {"Waiting for the server's verdict...", color::notice};
    }
    const bool is_latest = edit && edit->on_screen == document->definition();
    if (is_latest && !*edit->verdict) {
        return {(edit->is_revert ? "Not reverted: " : "Not pushed: ") + edit->verdict->errors().front().message,
                color::bad};
    }
    if (!differs()) {
        return connection.pushed ? Status{"Pushed: the server runs the definition on screen.", color::good}
                                 : Status{"The server runs its own definition, which is on screen.", color::dim};
    }
    if (is_latest && edit->is_revert && !connection.pushed) {
        return {"Reverted: the server runs its own definition. Your edits are only previewed.", color::notice};
    }
    return {connection.pushed ? "Preview only: the server runs another pushed definition."
                              : "Preview only: the server runs its own definition until you push.",
            color::notice};
}

std::string LinkedServer::summary() const {
    if (!has_answered()) {
        return "not connected";
    }
    const Session& session = shell_.session;
    std::string words = count_text(connection_->bots.count().value_or(0), "bot");
    if (const ThinkView* view = session.think_view()) {
        const Snapshot& think = view->recorded;
        words = fmt::format("{}: {}", session.name_of(think.before.bot()),
                            doing_text(session, *think.before.definition(), think.thought));
    }
    return words + (connection_->pushed ? ", pushed" : "");
}

void LinkedServer::draw_bar() {
    const Status link = connection_status();
    const Status edits = edit_status();
    const bool refused = connection_->client.state() == LinkState::refused;
    Box box = rest_of_window();
    box.high.y = box.low.y + ImGui::GetFrameHeight() + em(0.4F);
    fill(box, faded(link.tint, 0.14F), em(0.27F));
    dot(plus(box.at(0, 0.5F), {em(0.9F), 0}), em(0.3F), link.tint);

    const ImGuiStyle& style = ImGui::GetStyle();
    const std::string_view last = refused ? "Try again..." : "Disconnect";
    const float buttons =
        text_width("PushRevert") + text_width(last) + 6 * style.FramePadding.x + 3 * style.ItemSpacing.x;
    const float room = std::max(box.width() - buttons - em(2.2F), 1.0F);
    // When both do not fit, what became of the edits matters more than the name of a server that is there.
    const float link_width = std::min(
        text_width(link.words), is_connected() ? std::max(room - text_width(edits.words) - em(1.5F), room / 4) : room);
    ImGui::SetCursorScreenPos(plus(box.low, {em(1.6F), em(0.2F)}));
    ImGui::AlignTextToFramePadding();
    clipped(link.words, link.tint, link_width);
    if (const float rest = std::min(text_width(edits.words), room - link_width - em(1.5F)); rest > em(3)) {
        ImGui::SameLine(0, room - link_width - rest);
        clipped(edits.words, edits.tint, rest);
    }

    ImGui::SetCursorScreenPos({box.high.x - buttons, box.low.y + em(0.2F)});
    const std::string no_push = why_no_push();
    if (button("Push", no_push.empty() ? "Make every bot of the server use this definition (Ctrl+P)" : no_push,
               no_push.empty())) {
        push();
    }
    ImGui::SameLine();
    const std::string no_revert = why_no_revert();
    if (button("Revert",
               no_revert.empty() ? "Back to the server's own definition. Your edits stay here. (Ctrl+Shift+P)"
                                 : no_revert,
               no_revert.empty())) {
        revert();
    }
    ImGui::SameLine();
    if (button(last, refused ? "With another address or token" : "The thinks so far stay on screen.")) {
        leave(refused ? [this] { ask_for_address(); } : Action{});
    }
    ImGui::SetCursorScreenPos({box.low.x, box.high.y});
    ImGui::Dummy({});
}

} // namespace reckon::ui
