#pragma once

#include <reckon/definition.hpp>
#include <reckon/recording.hpp>
#include <reckon/regression.hpp>
#include <reckon/result.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

// Finding a small edit of a definition's numbers that makes its tests pass. See docs/tuning.md.

namespace reckon {

struct FitProgress {
    double share = 0;        ///< Of the most effort that the fit may take. It often ends early.
    std::size_t failing = 0; ///< Tests that the best edit so far is expected to leave failing.
};

struct FitOptions {
    /// Recordings whose thinks should flip as seldom as possible. None is null, or changes during the fit.
    std::vector<const Recording*> keep{};
    /// Numbers that stay as they are. Each is a `FitEdit::name` or some of its words in order, such as `heal`,
    /// `heal.weight` or `below`, or is one of `weights`, `curves` and `gates`.
    std::vector<std::string> lock{};
    std::vector<std::string> move{}; ///< Named likewise. If there are any, all other numbers stay.
    std::uint64_t seed = 0;          ///< Of the search and of scenarios.
    Assumptions assumptions{};
    /// Called often, on the calling thread. Return false to stop searching and confirm the best edit so far.
    std::function<bool(const FitProgress&)> progress{};
};

/// How many thinks of the kept recordings a definition changes. All are 0 if the fit was stopped before it counted
/// them.
struct KeptThinks {
    std::uint64_t thinks = 0;
    std::uint64_t flipped = 0;
    std::uint64_t undecidable = 0;

    bool operator==(const KeptThinks&) const = default;
};

/// One number that moved.
struct FitEdit {
    std::string name{}; ///< `heal.weight`, `flee.health.below`.
    SpecPath path{};    ///< Where it is written.
    float from = 0;     ///< Milliseconds for a duration.
    float to = 0;
    bool is_duration = false;
    std::vector<std::filesystem::path> needed_by{}; ///< The tests in which more would fail without it.
    KeptThinks alone{};                             ///< If it were the only edit, and were valid as that.

    bool operator==(const FitEdit&) const = default;
};

/// A test that still does not pass.
struct UnfitTest {
    TestResult result{}; ///< Under the fitted definition.
    /// The tests that it cannot pass together with, as far as the search could tell. Empty if it fails by itself.
    std::vector<std::filesystem::path> contradicts{};
    std::string reason{}; ///< For people, one line.
};

struct Fit {
    /// The definition with the edits. It passes every test that passed before. Never null.
    DefinitionPtr definition{};
    std::vector<FitEdit> edits{};               ///< In the order of the definition.
    std::vector<std::filesystem::path> fixed{}; ///< The tests that failed before and pass now.
    std::vector<UnfitTest> unfit{};
    KeptThinks kept_before{};
    KeptThinks kept_after{};
    bool stopped = false; ///< `progress` returned false.
};

/// `tests` are files, as from `find_tests`. The same arguments give the same result, and every result is that of the
/// real scorer. The errors are for a test that is damaged, and for a name that matches no number.
Result<Fit> fit(const DefinitionPtr& definition, std::span<const std::filesystem::path> tests,
                const FitOptions& options = {});

/// `heal.weight: 0.6 → 0.8`.
std::string label(const FitEdit& edit);

} // namespace reckon
