#pragma once

#include "session.hpp"
#include "shell/draft_store.hpp"

#include <future>
#include <optional>
#include <tuple>

namespace reckon::ui {

/// Keeps a copy of the unsaved edits on disk, and offers those of an inspector that ended without asking about them.
class Drafts {
public:
    /// Empty: no draft is kept or offered.
    std::filesystem::path folder;

    explicit Drafts(Session& session) : session_(session) {}
    Drafts(const Drafts&) = delete;
    Drafts& operator=(const Drafts&) = delete;
    /// Writes the latest edits, and leaves them to be offered.
    ~Drafts();

    /// Call it once a frame. Writes the edits in the background if they have changed.
    void update();
    /// Removes the copy, until the next edit: the user has given these up.
    void discard();

    /// Abandoned edits of the open definition, or of any while none is open. Null if there are none.
    [[nodiscard]] const DefinitionDocument* offer() const noexcept { return offer_ ? &offer_->document : nullptr; }
    /// Gives the offered document, which must then become the session's.
    DefinitionDocument accept_offer();
    void decline_offer();

private:
    struct Offer {
        DraftSlot slot;
        DefinitionDocument document;
    };
    /// The session's document version, the document's revision, and whether it is dirty.
    using State = std::tuple<std::uint64_t, std::uint64_t, bool>;

    [[nodiscard]] State state() const;
    void keep_edits();
    void finish_writing();
    void complain(const std::vector<Error>& errors);
    void find_offer();

    Session& session_;
    std::optional<Offer> offer_;
    std::optional<std::uint64_t> searched_for_; ///< The document version that `offer_` is for.
    State kept_{};
    bool complained_ = false;
    std::optional<DraftSlot> own_;
    std::future<Result<>> writing_; ///< After `own_`, which it uses.
};

} // namespace reckon::ui
