#include "remote/linked_server.hpp"

#include <reckon/definition_file.hpp>
#include <reckon/internal/link_changes.hpp>

#include "load.hpp"
#include "widgets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace reckon::ui {

LinkedServer& LinkedServer::install(Shell& shell, std::string token) {
    auto server = std::make_unique<LinkedServer>(shell, std::move(token));
    LinkedServer& installed = *server;
    shell.remote = std::move(server);
    return installed;
}

void LinkedServer::connect(const LinkAddress& address, const std::string& token) {
    disconnect();
    address_ = to_string(address);
    connection_.emplace(Connection{LinkClient{address, token.empty() ? usual_token_ : token}});
}

void LinkedServer::disconnect() {
    if (connection_ && connection_->streams) {
        shell_.session.end_stream();
    }
    connection_.reset();
}

bool LinkedServer::is_connected() const {
    return connection_ && connection_->client.state() == LinkState::connected;
}

bool LinkedServer::has_answered() const {
    return is_connected() && connection_->definition && connection_->bots.count();
}

std::string LinkedServer::trouble() const {
    return connection_ ? connection_->client.reason() : "not connected";
}

void LinkedServer::update(double seconds) {
    // The stream was damaged.
    if (connection_ && connection_->streams && !shell_.session.is_live()) {
        if (runs_a_push()) {
            shell_.session.report({{"disconnected while your push is running; connect again to revert it", address_}});
        }
        connection_.reset();
    }
    if (!connection_) {
        return;
    }
    Connection& connection = *connection_;
    const LinkNews news = connection.client.poll();
    if (news.new_stream) {
        begin_stream();
    }
    if (news.definition) {
        take_definition(*news.definition);
    }
    shell_.session.append(news.stream);
    for (const LinkVerdict& verdict : news.verdicts) {
        take_verdict(verdict);
    }

    constexpr double list_interval = 3;
    if (news.bots) {
        connection.listed = *news.bots;
        connection.bots.set(*news.bots);
        connection.list_age = 0;
    } else if (connection.list_age) {
        *connection.list_age += seconds;
    }
    if (connection.list_age > list_interval) {
        connection.list_age.reset();
        connection.client.request_bots();
    }
}

void LinkedServer::begin_stream() {
    Session& session = shell_.session;
    Connection& connection = *connection_;
    const bool again = std::exchange(connection.streams, true);
    const std::optional<BotId> selected = again ? session.bot() : std::nullopt;
    auto paused = again ? session.paused_think() : std::nullopt;
    shell_.opener.close_source();
    session.begin_stream(address_);
    session.advice_while_empty = "Click a bot in the list to watch it. Only watched bots are streamed.";
    if (paused) {
        constexpr std::string_view remark = ", before reconnecting";
        session.visit(std::move(paused->first),
                      paused->second + std::string{paused->second.ends_with(remark) ? "" : remark});
    }
    if (!connection.watched.empty()) {
        session.await_bot(selected.value_or(connection.watched.front()));
    }
    if (connection.edit && connection.edit->verdict) {
        connection.edit.reset();
    }
    connection.list_age.reset();
    connection.client.request_bots();
}

void LinkedServer::take_definition(const LinkDefinition& definition) {
    Session& session = shell_.session;
    Connection& connection = *connection_;
    const Result<DefinitionPtr> parsed = parse_definition(definition.text, address_);
    session.report(parsed.errors());
    connection.definition = parsed ? parsed.value() : nullptr;
    connection.pushed = definition.pushed;

    const DefinitionDocument* document = session.document();
    if (parsed && (document == nullptr || (document->file().empty() && !document->dirty() && differs()))) {
        session.set_document(DefinitionDocument{parsed.value()});
    }
}

void LinkedServer::take_verdict(const LinkVerdict& verdict) {
    shell_.session.report(verdict.result.errors());
    if (std::optional<Edit>& edit = connection_->edit; edit && edit->number == verdict.edit) {
        edit->verdict = verdict.result;
    }
}

void LinkedServer::watch(BotId bot) {
    const std::vector<BotId>& watched = connection_->watched;
    if (!std::binary_search(watched.begin(), watched.end(), bot)) {
        toggle(bot);
    }
}

void LinkedServer::toggle(BotId bot) {
    Session& session = shell_.session;
    std::vector<BotId> watched = connection_->watched;
    const bool adds = std::erase(watched, bot) == 0;
    if (adds) {
        watched.insert(std::upper_bound(watched.begin(), watched.end(), bot), bot);
    }
    if (const Result<> taken = connection_->client.watch(watched); !taken) {
        session.report(taken.errors());
        return;
    }
    connection_->watched = watched;
    if (adds) {
        session.end_visit();
        session.await_bot(bot);
    } else if (session.bot() == bot && !watched.empty()) {
        session.select_bot(watched.front());
    }
}

void LinkedServer::draw_bots(const std::string& query, const DrawRecorded& draw_recorded) {
    if (!connection_->streams) {
        empty_state("Waiting for the server.", {});
    } else if (const std::optional<BotId> bot = connection_->bots.draw(query, connection_->watched, draw_recorded)) {
        toggle(*bot);
    }
}

bool LinkedServer::differs() const {
    const DefinitionDocument* document = shell_.session.document();
    return document != nullptr && connection_->definition && document->spec() != connection_->definition->spec();
}

bool LinkedServer::runs_a_push() const {
    if (!connection_ || !connection_->has_pushed) {
        return false;
    }
    const std::optional<Edit>& edit = connection_->edit;
    // A push has no sure outcome until its verdict, or if the connection was lost first.
    return connection_->pushed || (edit && !edit->is_revert && (!edit->verdict || !is_connected()));
}

std::string LinkedServer::why_no_edit() const {
    if (!is_connected() || !connection_->definition) {
        return "There is no connection.";
    }
    if (!connection_->client.may_edit()) {
        return "The server is read-only: its host does not allow edits.";
    }
    return connection_->edit && !connection_->edit->verdict ? "The server has yet to answer." : "";
}

std::string LinkedServer::why_no_push() const {
    if (std::string cause = why_no_edit(); !cause.empty()) {
        return cause;
    }
    if (!shell_.session.document()->errors().empty()) {
        return "The definition has errors.";
    }
    return differs() ? "" : "The server already runs this definition.";
}

std::string LinkedServer::why_no_revert() const {
    const std::string cause = why_no_edit();
    return !cause.empty() || connection_->pushed ? cause : "The server runs its own definition.";
}

void LinkedServer::push() {
    if (!why_no_push().empty()) {
        return;
    }
    const DefinitionDocument& document = *shell_.session.document();
    const Definition& in_use = *connection_->definition;
    std::string doubts;
    if (!share_a_behavior(*document.definition(), in_use)) {
        doubts = fmt::format("Careful: the server has none of the behaviors of {}. ", document_name(document));
    }
    for (const std::string& line : describe(detail::find_changes(in_use, in_use, *document.definition()))) {
        doubts += fmt::format("It {}. ", line);
    }
    if (doubts.empty()) {
        push_unasked();
        return;
    }
    doubts.pop_back();
    shell_.dialogs.ask({"Is this the right definition?", doubts, {{"Push it", [this] { push_unasked(); }}}});
}

void LinkedServer::push_unasked() {
    const DefinitionDocument& document = *shell_.session.document();
    const Result<std::string> bytes = document.text();
    shell_.session.dismiss_problems();
    shell_.session.report(bytes.errors());
    if (bytes && connection_) {
        const FileName name{document.file().empty() ? "the pushed definition" : document_name(document)};
        connection_->edit = Edit{connection_->client.push(bytes.value(), name), false, document.definition()};
        connection_->has_pushed = true;
    }
}

void LinkedServer::revert() {
    if (connection_) {
        connection_->edit = Edit{connection_->client.revert(), true, shell_.session.document()->definition()};
    }
}

void LinkedServer::take_servers_definition() {
    if (connection_ && connection_->definition) {
        shell_.session.document()->edit(connection_->definition->spec(), "Take the server's definition");
    }
}

} // namespace reckon::ui
