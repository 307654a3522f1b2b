#pragma once

#include <reckon/annotation.hpp>
#include <reckon/link_client.hpp>

#include <functional>
#include <string>
#include <vector>

namespace reckon::cli {

/// One connection to a server, for a command that waits for each answer. It does not reconnect. What goes wrong
/// throws `BadResult`, naming the address.
class Attachment {
public:
    /// `timeout` is the longest wait for any one answer.
    Attachment(const LinkAddress& address, std::string token, Duration timeout);

    [[nodiscard]] const std::string& name() const noexcept { return name_; }
    [[nodiscard]] const LinkDefinition& definition() const { return definition_.value(); }
    [[nodiscard]] bool may_edit() const noexcept { return client_.may_edit(); }

    std::vector<LinkBot> bots();
    /// The bots that these ids or names stand for, each once.
    std::vector<Annotation> pick(const std::vector<std::string>& words);
    void watch(const std::vector<Annotation>& bots);

    LinkVerdict push(std::string bytes, FileName file);
    LinkVerdict revert();

    /// Gives `take` the stream, header first, until it returns true. `awaited` names what was missing in a timeout's
    /// error.
    void follow(const std::function<bool(std::string_view)>& take, const std::string& awaited);
    /// The stream's next bytes, if any come within 50 ms. None once the connection is lost.
    std::optional<std::string> read();
    /// Why it was lost.
    [[nodiscard]] const std::string& reason() const noexcept { return client_.reason(); }

private:
    /// Collects what has arrived. False once the connection is lost or refused.
    bool poll();
    void await(const std::function<bool()>& has_arrived, const std::string& awaited);
    LinkVerdict await_verdict();

    std::string name_;
    bool has_token_;
    LinkClient client_;
    Duration timeout_;
    std::string stream_;
    std::optional<LinkDefinition> definition_;
    std::optional<std::vector<LinkBot>> bots_;
    std::optional<LinkVerdict> verdict_;
};

} // namespace reckon::cli
