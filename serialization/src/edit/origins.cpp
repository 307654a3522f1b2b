#include "edit/origins.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <iterator>
#include <map>
#include <tuple>

namespace reckon::detail {
namespace {

using How = ItemOrigin::How;

/// What an item is recognized by.
struct ItemFeatures {
    std::string name{};
    std::string input{};
    std::string content{};              ///< All but the name.
    std::vector<std::string> scalars{}; ///< Each scalar of the content with its key, sorted.
    bool table = false;
};

void gather_scalars(const SourceValue& value, const std::string& key, ItemFeatures& features) {
    if (value.kind == ValueKind::scalar) {
        features.content +=
            features.scalars.emplace_back(fmt::format("{}={}", key, value.occurrences.front().node->text)) + '\n';
    }
    for (const SourceValue& child : children(value)) {
        gather_scalars(child, child.key.empty() ? key : child.key, features);
    }
}

ItemFeatures features_of(const SourceValue& item) {
    ItemFeatures features{.table = item.kind == ValueKind::table};
    if (!features.table) {
        gather_scalars(item, {}, features);
    }
    for (const SourceValue& entry : features.table ? children(item) : std::vector<SourceValue>{}) {
        const std::string& text = entry.occurrences.front().node->text;
        if (entry.key == "name") {
            features.name = text;
        } else {
            features.input = entry.key == "input" ? text : features.input;
            // A formula may be rewritten whole, or a shared consideration renamed, and it is still the same item.
            const bool is_subject = entry.key == "if" || entry.key == "value" || entry.key == "use";
            features.input = is_subject ? entry.key : features.input;
            gather_scalars(entry, entry.key, features);
        }
    }
    std::sort(features.scalars.begin(), features.scalars.end());
    return features;
}

/// An item that is at least this similar to another counts as an edit of it.
constexpr double least_similarity = 0.5;

double similarity(const ItemFeatures& a, const ItemFeatures& b) {
    std::vector<std::string_view> shared;
    std::set_intersection(a.scalars.begin(), a.scalars.end(), b.scalars.begin(), b.scalars.end(),
                          std::back_inserter(shared));
    const std::size_t all = std::max<std::size_t>(a.scalars.size() + b.scalars.size(), 1);
    const bool same_subject = (!a.table && !b.table) || (!a.input.empty() && a.input == b.input);
    return 2 * static_cast<double>(shared.size()) / static_cast<double>(all) + (same_subject ? least_similarity : 0);
}

class Matcher {
public:
    Matcher(std::span<const SourceValue> before, std::span<const SourceValue> after)
        : origins_(after.size()), is_matched_(before.size()) {
        std::transform(before.begin(), before.end(), std::back_inserter(before_), features_of);
        std::transform(after.begin(), after.end(), std::back_inserter(after_), features_of);
    }

    std::vector<ItemOrigin> match() && {
        match_equal_ends();
        match_by([](const ItemFeatures& item) { return item.name + item.content; });
        match_by([](const ItemFeatures& item) { return item.name; });
        match_by([](const ItemFeatures& item) { return '=' + item.content; });
        match_similar();
        mark_unmoved();
        find_copies();
        return std::move(origins_);
    }

private:
    /// Matches the two items, and returns true, unless one is matched already.
    bool try_match(std::size_t old_item, std::size_t new_item) {
        if (is_matched_[old_item] || origins_[new_item].how != How::added) {
            return false;
        }
        is_matched_[old_item] = true;
        origins_[new_item] = {How::moved, old_item};
        return true;
    }

    bool try_match_equal(std::size_t old_item, std::size_t new_item) {
        return before_[old_item].name == after_[new_item].name &&
               before_[old_item].content == after_[new_item].content && try_match(old_item, new_item);
    }

    /// Matches the common prefix and suffix first, so that equal items are told apart by their index.
    void match_equal_ends() {
        const std::size_t shorter = std::min(before_.size(), after_.size());
        for (std::size_t i = 0; i < shorter && try_match_equal(i, i);) {
            ++i;
        }
        for (std::size_t i = 1; i <= shorter && try_match_equal(before_.size() - i, after_.size() - i);) {
            ++i;
        }
    }

    void match_by(std::string (*key_of)(const ItemFeatures&)) {
        std::map<std::string, std::deque<std::size_t>> waiting;
        for (std::size_t i = 0; i < before_.size(); ++i) {
            if (!is_matched_[i]) {
                waiting[key_of(before_[i])].push_back(i);
            }
        }
        waiting.erase("");
        for (std::size_t i = 0; i < after_.size() && !waiting.empty(); ++i) {
            const auto found = waiting.find(key_of(after_[i]));
            if (found != waiting.end() && !found->second.empty() && try_match(found->second.front(), i)) {
                found->second.pop_front();
            }
        }
    }

    void match_similar() {
        // Only nearby unmatched items are compared, so that the work stays linear.
        constexpr std::size_t window = 32;
        std::vector<std::size_t> unmatched;
        for (std::size_t i = 0; i < before_.size(); ++i) {
            if (!is_matched_[i]) {
                unmatched.push_back(i);
            }
        }
        std::vector<std::tuple<double, std::size_t, std::size_t, std::size_t>> pairs;
        for (std::size_t item = 0, rank = 0; item < after_.size(); ++item) {
            if (origins_[item].how != How::added) {
                continue;
            }
            for (std::size_t i = rank - std::min(rank, window); i < std::min(unmatched.size(), rank + window); ++i) {
                if (const double score = similarity(before_[unmatched[i]], after_[item]); score >= least_similarity) {
                    pairs.emplace_back(-score, std::max(unmatched[i], item) - std::min(unmatched[i], item),
                                       unmatched[i], item);
                }
            }
            ++rank;
        }
        std::sort(pairs.begin(), pairs.end());
        for (const auto& [score, distance, old_item, new_item] : pairs) {
            try_match(old_item, new_item);
        }
    }

    /// Marks the longest increasing subsequence of origins as `stayed`, so that the fewest items move.
    void mark_unmoved() {
        std::vector<std::size_t> run_ends;
        std::vector<std::size_t> lengths(origins_.size());
        for (std::size_t i = 0; i < origins_.size(); ++i) {
            if (origins_[i].how == How::moved) {
                const auto end = std::lower_bound(run_ends.begin(), run_ends.end(), origins_[i].item);
                lengths[i] = static_cast<std::size_t>(end - run_ends.begin()) + 1;
                run_ends.resize(std::max(run_ends.size(), lengths[i]));
                run_ends[lengths[i] - 1] = origins_[i].item;
            }
        }
        for (std::size_t i = origins_.size(), wanted = run_ends.size(); i-- > 0 && wanted > 0;) {
            if (lengths[i] == wanted) {
                origins_[i].how = How::stayed;
                --wanted;
            }
        }
    }

    void find_copies() {
        std::map<std::string_view, std::size_t> by_content;
        for (std::size_t i = 0; i < before_.size(); ++i) {
            by_content.emplace(before_[i].content, i);
        }
        for (std::size_t i = 0; i < after_.size(); ++i) {
            if (origins_[i].how != How::added || !after_[i].table || after_[i].content.empty()) {
                continue;
            }
            // An editor puts a copy after its original, where it may then be tuned.
            const ItemOrigin previous = i > 0 ? origins_[i - 1] : ItemOrigin{};
            if (previous.how != How::added && similarity(before_[previous.item], after_[i]) >= least_similarity) {
                origins_[i] = {How::copied, previous.item};
            } else if (const auto found = by_content.find(after_[i].content); found != by_content.end()) {
                origins_[i] = {How::copied, found->second};
            }
        }
    }

    std::vector<ItemFeatures> before_;
    std::vector<ItemFeatures> after_;
    std::vector<ItemOrigin> origins_;
    std::vector<bool> is_matched_;
};

} // namespace

std::vector<ItemOrigin> find_origins(std::span<const SourceValue> before, std::span<const SourceValue> after) {
    return Matcher{before, after}.match();
}

} // namespace reckon::detail
