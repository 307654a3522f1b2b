#include <reckon/internal/abreast.hpp>

#include <limits>

namespace reckon::detail {
namespace {

bool is_usual(const Term& term) {
    return term.shape == Shape::interval || term.shape == Shape::linear || term.shape == Shape::logistic ||
           (term.shape == Shape::whole_power && term.power <= 4);
}

/// Makes a lane that gives 1 for every number.
void leave_open(Abreast& abreast, std::size_t lane) {
    using Float = std::numeric_limits<float>;
    abreast.intervals[parameter::lowest][lane] = -Float::infinity();
    abreast.intervals[parameter::highest][lane] = Float::infinity();
    abreast.intervals[parameter::except][lane] = Float::quiet_NaN();
    abreast.curves[parameter::width][lane] = 1;
    abreast.curves[parameter::offset][lane] = 1;
    abreast.powers[lane] = 1;
    abreast.origins[lane] = Origin::spare;
}

void put(const Term& term, Abreast& abreast, std::size_t lane) {
    if (!is_usual(term)) {
        abreast.rare_lanes[abreast.rare_count] = static_cast<std::uint8_t>(lane);
        abreast.rare[abreast.rare_count++] = term;
        return;
    }
    if (term.shape == Shape::interval) {
        for (const std::size_t which : {parameter::lowest, parameter::highest, parameter::except}) {
            abreast.intervals[which][lane] = term.parameters[which];
        }
        return;
    }
    for (std::size_t which = 0; which < parameter::count; ++which) {
        abreast.curves[which][lane] = term.parameters[which];
    }
    if (term.shape == Shape::logistic) {
        abreast.powers[lane] = 0;
    } else {
        abreast.powers[lane] = term.shape == Shape::linear ? 1.0F : term.power;
        abreast.curves[parameter::rate][lane] = 0;
    }
}

} // namespace

std::unique_ptr<const Abreast> put_abreast(std::span<const Term> terms, std::size_t own_terms,
                                           std::size_t target_terms) {
    if (terms.size() > lane_count) {
        return nullptr;
    }
    auto abreast = std::make_unique<Abreast>();
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
        leave_open(*abreast, lane);
    }
    for (std::size_t lane = 0; lane < terms.size(); ++lane) {
        const Origin other = lane < own_terms + target_terms ? Origin::target : Origin::history;
        const Origin origin = abreast->origins[lane] = lane < own_terms ? Origin::own : other;
        abreast->inputs[lane] =
            static_cast<std::uint16_t>(terms[lane].input * (origin == Origin::target ? lane_count : 1));
        put(terms[lane], *abreast, lane);
    }
    return abreast;
}

} // namespace reckon::detail
