#pragma once

#include <reckon/snapshot.hpp>

#include "command.hpp"

#include <iosfwd>
#include <string>
#include <vector>

// What `reckon why` and `reckon attach` say about one think. Bad input throws `BadResult`.

namespace reckon::cli {

/// The options that say what to explain. One that was left out is empty.
struct WhyQuestion {
    std::string behavior;
    std::string target;
    std::string priority;
    bool all = false;

    /// They point into this question.
    std::vector<Argument> arguments();

    /// Refuses options that do not go together.
    void check() const;

    /// Refuses a name that the definition lacks. `file` is for the error.
    void check_names(const Definition& definition, const std::string& file) const;
};

/// Prints the explanation for people, or as one line of JSON. `file` is for errors.
void print_answer(std::ostream& out, const Snapshot& snapshot, const WhyQuestion& question, bool as_json,
                  const std::string& file);

} // namespace reckon::cli
