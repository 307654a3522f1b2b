#include "shell/drafts.hpp"

#include "load.hpp"

#include <chrono>
#include <utility>

namespace reckon::ui {
namespace {

/// A definition without a file, such as a server's, is known by its behaviors.
bool is_draft_of(const DefinitionDocument& draft, const DefinitionDocument& open) {
    std::error_code ignored;
    return draft.file().empty() || open.file().empty()
               ? share_a_behavior(*draft.saved(), *open.saved())
               : std::filesystem::equivalent(draft.file(), open.file(), ignored);
}

} // namespace

Drafts::~Drafts() {
    finish_writing();
    keep_edits();
}

Drafts::State Drafts::state() const {
    const DefinitionDocument* document = session_.document();
    return document != nullptr ? State{session_.document_version(), document->revision(), document->dirty()} : State{};
}

void Drafts::update() {
    if (!writing_.valid() || writing_.wait_for(std::chrono::seconds{0}) == std::future_status::ready) {
        finish_writing();
        keep_edits();
    }
    if (!folder.empty() && std::exchange(searched_for_, session_.document_version()) != session_.document_version()) {
        find_offer();
    }
}

void Drafts::keep_edits() {
    if (folder.empty() || kept_ == state()) {
        return;
    }
    if (!session_.document()->dirty()) {
        discard();
        return;
    }
    kept_ = state();
    if (!own_) {
        Result<DraftSlot> slot = DraftSlot::create(folder);
        complain(slot.errors());
        if (!slot) {
            return;
        }
        own_ = std::move(slot).value();
    }
    writing_ = std::async(std::launch::async,
                          [&slot = *own_, draft = session_.document()->draft()] { return slot.write(draft); });
}

void Drafts::finish_writing() {
    if (writing_.valid()) {
        complain(writing_.get().errors());
    }
}

void Drafts::complain(const std::vector<Error>& errors) {
    if (!errors.empty() && !std::exchange(complained_, true)) {
        session_.report(
            {{"cannot keep a copy of your unsaved edits, so a crash would lose them: " + to_string(errors)}});
    }
}

void Drafts::discard() {
    finish_writing();
    kept_ = state();
    if (own_) {
        own_->remove();
        own_.reset();
    }
}

void Drafts::find_offer() {
    offer_.reset();
    const DefinitionDocument* open = session_.document();
    for (DraftSlot& slot : DraftSlot::take_abandoned(folder)) {
        const Result<std::string> bytes = slot.read();
        // One that does not load is left alone: a newer inspector may have written it.
        Result<DefinitionDocument> draft = bytes ? DefinitionDocument::from_draft(bytes.value()) : bytes.errors();
        if (draft && (open == nullptr || is_draft_of(draft.value(), *open))) {
            offer_ = Offer{std::move(slot), std::move(draft).value()};
            return;
        }
    }
}

DefinitionDocument Drafts::accept_offer() {
    discard();
    Offer offer = *std::exchange(offer_, std::nullopt);
    own_ = std::move(offer.slot);
    return std::move(offer.document);
}

void Drafts::decline_offer() {
    offer_->slot.remove();
    find_offer();
}

} // namespace reckon::ui
