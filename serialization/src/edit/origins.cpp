#include "edit/origins.hpp"

#include <algorithm>
#include <deque>
#include <iterator>
#include <map>
#include <tuple>

namespace reckon::detail {
namespace {

using How = ItemOrigin::How;

/// What an item is recognized by.
struct Traits {
    std::string name{};
    std::string input{};
    std::string content{};            ///< All but the name.
    std::vector<std::string> facts{}; ///< Each scalar of the content with its key, sorted.
    bool table = false;
};

void gather_facts(const Written& value, const std::string& key, Traits& traits) {
    if (value.kind == ValueKind::scalar) {
        traits.content += traits.facts.emplace_back(key + '=' + value.mentions.front().piece->text) + '\n';
    }
    for (const Written& child : children(value)) {
        gather_facts(child, child.key.empty() ? key : child.key, traits);
    }
}

Traits traits_of(const Written& item) {
    Traits traits{.table = item.kind == ValueKind::table};
    if (!traits.table) {
        gather_facts(item, {}, traits);
    }
    for (const Written& entry : traits.table ? children(item) : std::vector<Written>{}) {
        const std::string& text = entry.mentions.front().piece->text;
        if (entry.key == "name") {
            traits.name = text;
        } else {
            traits.input = entry.key == "input" ? text : traits.input;
            gather_facts(entry, entry.key, traits);
        }
    }
    std::sort(traits.facts.begin(), traits.facts.end());
    return traits;
}

/// From this likeness on, an item is an edit of another.
constexpr double alike = 0.5;

double likeness(const Traits& a, const Traits& b) {
    std::vector<std::string_view> shared;
    std::set_intersection(a.facts.begin(), a.facts.end(), b.facts.begin(), b.facts.end(), std::back_inserter(shared));
    const std::size_t all = std::max<std::size_t>(a.facts.size() + b.facts.size(), 1);
    const bool same_subject = (!a.table && !b.table) || (!a.input.empty() && a.input == b.input);
    return 2 * static_cast<double>(shared.size()) / static_cast<double>(all) + (same_subject ? alike : 0);
}

class Matcher {
public:
    Matcher(std::span<const Written> before, std::span<const Written> after)
        : origins_(after.size()), taken_(before.size()) {
        std::transform(before.begin(), before.end(), std::back_inserter(before_), traits_of);
        std::transform(after.begin(), after.end(), std::back_inserter(after_), traits_of);
    }

    std::vector<ItemOrigin> match() && {
        match_equal_ends();
        match_by([](const Traits& item) { return item.name + item.content; });
        match_by([](const Traits& item) { return item.name; });
        match_by([](const Traits& item) { return '=' + item.content; });
        match_alike();
        keep_most_in_place();
        find_copies();
        return std::move(origins_);
    }

private:
    bool take(std::size_t old_item, std::size_t new_item) {
        if (taken_[old_item] || origins_[new_item].how != How::added) {
            return false;
        }
        taken_[old_item] = true;
        origins_[new_item] = {How::moved, old_item};
        return true;
    }

    bool take_if_equal(std::size_t old_item, std::size_t new_item) {
        return before_[old_item].name == after_[new_item].name &&
               before_[old_item].content == after_[new_item].content && take(old_item, new_item);
    }

    /// Tells equal twins apart by where they stand.
    void match_equal_ends() {
        const std::size_t shorter = std::min(before_.size(), after_.size());
        for (std::size_t i = 0; i < shorter && take_if_equal(i, i);) {
            ++i;
        }
        for (std::size_t i = 1; i <= shorter && take_if_equal(before_.size() - i, after_.size() - i);) {
            ++i;
        }
    }

    void match_by(std::string (*mark)(const Traits&)) {
        std::map<std::string, std::deque<std::size_t>> waiting;
        for (std::size_t i = 0; i < before_.size(); ++i) {
            if (!taken_[i]) {
                waiting[mark(before_[i])].push_back(i);
            }
        }
        waiting.erase("");
        for (std::size_t i = 0; i < after_.size() && !waiting.empty(); ++i) {
            const auto found = waiting.find(mark(after_[i]));
            if (found != waiting.end() && !found->second.empty() && take(found->second.front(), i)) {
                found->second.pop_front();
            }
        }
    }

    void match_alike() {
        // Only near leftovers are compared, so that the work stays linear.
        constexpr std::size_t reach = 32;
        std::vector<std::size_t> left;
        for (std::size_t i = 0; i < before_.size(); ++i) {
            if (!taken_[i]) {
                left.push_back(i);
            }
        }
        std::vector<std::tuple<double, std::size_t, std::size_t, std::size_t>> pairs;
        for (std::size_t item = 0, rank = 0; item < after_.size(); ++item) {
            if (origins_[item].how != How::added) {
                continue;
            }
            for (std::size_t i = rank - std::min(rank, reach); i < std::min(left.size(), rank + reach); ++i) {
                if (const double score = likeness(before_[left[i]], after_[item]); score >= alike) {
                    pairs.emplace_back(-score, std::max(left[i], item) - std::min(left[i], item), left[i], item);
                }
            }
            ++rank;
        }
        std::sort(pairs.begin(), pairs.end());
        for (const auto& [score, distance, old_item, new_item] : pairs) {
            take(old_item, new_item);
        }
    }

    /// The longest run of rising origins stays.
    void keep_most_in_place() {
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
            if (previous.how != How::added && likeness(before_[previous.item], after_[i]) >= alike) {
                origins_[i] = {How::copied, previous.item};
            } else if (const auto found = by_content.find(after_[i].content); found != by_content.end()) {
                origins_[i] = {How::copied, found->second};
            }
        }
    }

    std::vector<Traits> before_;
    std::vector<Traits> after_;
    std::vector<ItemOrigin> origins_;
    std::vector<bool> taken_;
};

} // namespace

std::vector<ItemOrigin> find_origins(std::span<const Written> before, std::span<const Written> after) {
    return Matcher{before, after}.match();
}

} // namespace reckon::detail
