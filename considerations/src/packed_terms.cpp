#include <reckon/internal/packed_terms.hpp>

#include <limits>

namespace reckon::detail {
namespace {

bool is_usual(const Term& term) {
    return term.shape == Shape::interval || term.shape == Shape::linear || term.shape == Shape::logistic ||
           (term.shape == Shape::whole_power && term.power <= 4);
}

/// Makes a lane that gives 1 for every number.
void leave_open(PackedTerms& packed, std::size_t lane) {
    using Float = std::numeric_limits<float>;
    packed.intervals[parameter::lowest][lane] = -Float::infinity();
    packed.intervals[parameter::highest][lane] = Float::infinity();
    packed.intervals[parameter::except][lane] = Float::quiet_NaN();
    packed.curves[parameter::width][lane] = 1;
    packed.curves[parameter::offset][lane] = 1;
    packed.powers[lane] = 1;
    packed.origins[lane] = Origin::spare;
}

void put(const Term& term, PackedTerms& packed, std::size_t lane) {
    if (!is_usual(term)) {
        packed.rare_lanes[packed.rare_count] = static_cast<std::uint8_t>(lane);
        packed.rare[packed.rare_count++] = term;
        return;
    }
    if (term.shape == Shape::interval) {
        for (const std::size_t which : {parameter::lowest, parameter::highest, parameter::except}) {
            packed.intervals[which][lane] = term.parameters[which];
        }
        return;
    }
    for (std::size_t which = 0; which < parameter::count; ++which) {
        packed.curves[which][lane] = term.parameters[which];
    }
    if (term.shape == Shape::logistic) {
        packed.powers[lane] = 0;
    } else {
        packed.powers[lane] = term.shape == Shape::linear ? 1.0F : term.power;
        packed.curves[parameter::rate][lane] = 0;
    }
}

} // namespace

std::unique_ptr<const PackedTerms> pack_terms(std::span<const Term> terms, std::size_t own_terms,
                                              std::size_t target_terms) {
    if (terms.size() > lane_count) {
        return nullptr;
    }
    auto packed = std::make_unique<PackedTerms>();
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
        leave_open(*packed, lane);
    }
    for (std::size_t lane = 0; lane < terms.size(); ++lane) {
        const Origin other = lane < own_terms + target_terms ? Origin::target : Origin::history;
        const Origin origin = packed->origins[lane] = lane < own_terms ? Origin::own : other;
        packed->inputs[lane] =
            static_cast<std::uint16_t>(terms[lane].input * (origin == Origin::target ? lane_count : 1));
        put(terms[lane], *packed, lane);
    }
    return packed;
}

} // namespace reckon::detail
