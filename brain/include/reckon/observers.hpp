#pragma once

#include <reckon/workspace.hpp>

#include <algorithm>
#include <vector>

namespace reckon {

/// Shows each think to several observers, such as a recorder and a profile, in the order added. It owns none of them.
/// Do not add or remove one during a think.
class Observers final : public Observer {
public:
    void add(Observer& observer) { observers_.push_back(&observer); }
    void remove(const Observer& observer) { std::erase(observers_, &observer); }

    void on_think(const Brain& before, Time now, const Senses& senses, const Thought& thought) override {
        for (Observer* observer : observers_) {
            observer->on_think(before, now, senses, thought);
        }
    }

    void on_refusal(const Brain& brain, Time now, const Senses& senses, const Thought& thought) override {
        for (Observer* observer : observers_) {
            observer->on_refusal(brain, now, senses, thought);
        }
    }

    [[nodiscard]] bool observes(BotId bot) const override {
        return std::any_of(observers_.begin(), observers_.end(),
                           [&](const Observer* one) { return one->observes(bot); });
    }

    [[nodiscard]] bool watches(BotId bot) const override {
        return std::any_of(observers_.begin(), observers_.end(),
                           [&](const Observer* one) { return one->watches(bot); });
    }

    void mark(const Mark& event) override {
        for (Observer* observer : observers_) {
            observer->mark(event);
        }
    }

private:
    std::vector<Observer*> observers_;
};

} // namespace reckon
