#include <reckon/link.hpp>
#include <reckon/link_client.hpp>
#include <reckon/recording.hpp>

#include "tests/bench/sections.hpp"

#include <array>
#include <cstdio>
#include <optional>
#include <random>
#include <stdexcept>
#include <string>

namespace reckon::bench {
namespace {

constexpr std::size_t watched_bots = 10;
/// The bots think in slices, which take turns with the link and without. Short turns see the same machine.
constexpr std::size_t slices = 2 * watched_bots;

/// Its own, so that it leaves no file in the home folder.
const std::string link_token = std::to_string(std::random_device{}());

/// In microseconds.
struct LinkCost {
    double tick = 0; ///< Without the link.
    double added = 0;
};

/// A host with a link on loopback, and a client of it in the same thread, whose own work is not timed.
class LinkedHost {
public:
    explicit LinkedHost(const Shape& shape)
        : world_(shape), host_(make_spec(make_actions(shape), Memory::on), shape.bots),
          link_(Link::open(host_.definition, {.annotation = [this](std::uint64_t id) { return describe(id); }},
                           {.token = link_token})
                    .value()) {
        for (; world_.now() < short_warm_up; world_.drift()) {
            think(0, shape.bots);
        }
    }

    /// Watches bots evenly spread over the slices, and waits until the stream runs.
    void watch() {
        std::vector<BotId> bots;
        for (std::size_t i = 0; i < watched_bots; ++i) {
            bots.push_back(host_.brains[i * host_.brains.size() / watched_bots].bot());
        }
        client_.emplace(LinkAddress{.port = link_.port()}, link_token);
        client_->watch(bots).value();
        host_.workspace.set_observer(&link_);
        await([&] {
            think(0, 1);
            link_.update(world_.now());
            return recording_.thinks() > 0;
        });
        world_.drift();
    }

    /// A round is two passes, in which each slice thinks once either way, and one update: a whole tick of each kind.
    /// Each part has its own median, since the system interrupts most whole ticks but few slices.
    LinkCost cost(std::size_t rounds) {
        std::array<Samples, slices> plain;
        std::array<Samples, slices> added;
        Samples updates;
        for (std::size_t round = 0; round < rounds; ++round) {
            std::array<std::array<double, 2>, slices> taken{}; // Without the link, and with it.
            for (std::size_t pass = 0; pass < 2; ++pass, world_.drift()) {
                for (std::size_t slice = 0; slice < slices; ++slice) {
                    const std::size_t linked = (slice + pass + round) % 2;
                    host_.workspace.set_observer(linked == 1 ? &link_ : nullptr);
                    taken[slice][linked] = microseconds([&] { think(first_of(slice), first_of(slice + 1)); });
                }
            }
            updates.push_back(microseconds([&] { link_.update(world_.now()); }));
            for (std::size_t slice = 0; slice < slices; ++slice) {
                plain[slice].push_back(taken[slice][0]);
                added[slice].push_back(taken[slice][1] - taken[slice][0]);
            }
            if (client_) {
                recording_.append(client_->poll().stream).value();
            }
        }
        LinkCost cost{.added = median(updates)};
        for (std::size_t slice = 0; slice < slices; ++slice) {
            cost.tick += median(plain[slice]);
            cost.added += median(added[slice]);
        }
        return cost;
    }

    /// Throws unless this many thinks reach the client, with none lost.
    void expect(std::size_t thinks) {
        await([&] { return recording_.thinks() > thinks; });
        if (!recording_.gaps().empty()) {
            throw std::runtime_error{"the link lost thinks"};
        }
    }

private:
    using Samples = std::vector<double>;

    static double median(Samples samples) {
        std::sort(samples.begin(), samples.end());
        return (samples[(samples.size() - 1) / 2] + samples[samples.size() / 2]) / 2;
    }

    template <class Work> static double microseconds(const Work& work) {
        const auto start = std::chrono::steady_clock::now();
        work();
        return std::chrono::duration<double, std::micro>{std::chrono::steady_clock::now() - start}.count();
    }

    [[nodiscard]] std::size_t first_of(std::size_t slice) const { return slice * host_.brains.size() / slices; }

    /// Everything moves all the time.
    [[nodiscard]] Annotation describe(std::uint64_t id) const {
        return {id, "unit " + std::to_string(id), "kind", MapPosition{static_cast<float>(world_.now().count()), 0}};
    }

    void think(std::size_t first, std::size_t end) {
        for (std::size_t bot = first; bot < end; ++bot) {
            host_.sense(world_, bot);
            static_cast<void>(host_.brains[bot].think(world_.now(), host_.senses, host_.workspace));
        }
    }

    template <class Done> void await(const Done& is_done) {
        const auto limit = std::chrono::steady_clock::now() + std::chrono::seconds{60};
        while (!is_done()) {
            if (std::chrono::steady_clock::now() > limit) {
                throw std::runtime_error{"the watched thinks did not arrive: " + client_->reason()};
            }
            recording_.append(client_->poll(Duration{5}).stream).value();
        }
    }

    World world_;
    Host host_;
    Link link_;
    std::optional<LinkClient> client_;
    Recording recording_;
};

} // namespace

void run_link(const Options& options) {
    const std::size_t watched = std::min(watched_bots, options.shape.bots);
    LinkedHost host{options.shape};
    const LinkCost idle = host.cost(options.passes);
    host.watch();
    const LinkCost watching = host.cost(options.passes);
    host.expect(watched * options.passes);
    std::printf("The link on the standard workload: what it adds to a tick of %zu bots\n", options.shape.bots);
    std::printf("  idle               %+7.1f%% of %.0f us\n", 100 * idle.added / idle.tick, idle.tick);
    std::printf("  %2zu bots watched    %+7.1f%% of %.0f us\n", watched, 100 * watching.added / watching.tick,
                watching.tick);
}

} // namespace reckon::bench
